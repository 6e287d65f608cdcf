package cli

import (
	"encoding/json"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// Progress is a bar on stderr that shows only on a terminal. It is safe for concurrent use.
type Progress struct {
	// AsLines writes a Stage as JSON for each percent in place of the bar, on a terminal or not.
	AsLines bool

	percent int64
	mutex   sync.Mutex
	bar     *progressbar.ProgressBar
	stage   string
}

// Stage is how far the work has come.
type Stage struct {
	Stage string `json:"stage"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// Update shows how far a stage has come. A new stage starts a new bar.
func (p *Progress) Update(stage string, done, total int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.AsLines {
		if percent := 100 * done / max(total, 1); stage != p.stage || percent > p.percent {
			p.stage, p.percent = stage, percent
			_ = json.NewEncoder(os.Stderr).Encode(Stage{stage, done, total}) // as for the bar
		}
		return
	}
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

// Notes returns a function that prints a line to stderr, clear of the bar.
func (p *Progress) Notes(cmd *cobra.Command) func(text string) {
	return func(text string) {
		p.Done()
		Note(cmd, "%s", text)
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
