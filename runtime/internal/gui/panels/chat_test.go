package panels

import (
	"testing"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

func TestOnlyRefusalsAreRed(t *testing.T) {
	refusal := client.Chat{Kind: client.ChatNotice}
	news := client.Chat{Kind: client.ChatNotice, IsNews: true}
	if noticeColor(refusal) != toolkit.ColorBad {
		t.Error("a refusal is not red")
	}
	if noticeColor(news) == toolkit.ColorBad {
		t.Error("news is red over the world")
	}
	if chatColor(news) == chatColor(refusal) {
		t.Error("news has a refusal's colour in the chat")
	}
}
