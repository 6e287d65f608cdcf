package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress is a bar on stderr that shows only on a terminal. It is safe for concurrent use.
type Progress struct {
	mutex sync.Mutex
	bar   *progressbar.ProgressBar
	stage string
}

// Update shows how far a stage has come. A new stage starts a new bar.
func (p *Progress) Update(stage string, done, total int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if stage != p.stage {
		p.clear()
		p.stage = stage
		if total > 0 && term.IsTerminal(int(os.Stderr.Fd())) {
			p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr),
				progressbar.OptionSetDescription(stage), progressbar.OptionThrottle(60*time.Millisecond),
				progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(30))
		}
	}
	if p.bar != nil {
		_ = p.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
	}
}

// Done removes the bar.
func (p *Progress) Done() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.clear()
}

func (p *Progress) clear() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
	p.bar, p.stage = nil, ""
}
