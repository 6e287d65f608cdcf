package worlddiff

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/cli"
)

// maxMarkdown keeps the text within what a comment on a pull request may hold.
const maxMarkdown = 60000

// SavePicture stores a picture's file, given a name for it, and returns the link to it.
type SavePicture func(name string, content []byte) (link string, err error)

// WriteMarkdown writes the diff for a pull request. Without save it has no pictures.
func (d *Diff) WriteMarkdown(ctx context.Context, w io.Writer, save SavePicture) error {
	checked, err := d.check(ctx)
	if err != nil {
		return err
	}
	var text, pictures strings.Builder
	if save != nil {
		figures, err := d.illustrate(ctx, save)
		if err != nil {
			return err
		}
		figures.writeMarkdown(&pictures)
	}
	fmt.Fprintf(&text, "### World diff\n\n%s\n\n", join(" ", d.Headline(), checked.Headline))
	if overview := d.Overview(); overview != nil {
		fmt.Fprintf(&text, "- %s\n\n", strings.Join(overview, "\n- "))
	}
	for _, note := range d.Notes {
		fmt.Fprintf(&text, "%s\n\n", markdownText(note))
	}
	checked.writeMarkdown(&text)
	if len(d.Entries) > 0 {
		text.WriteString("#### Differences\n\n| What | Change | Caused by | Go there |\n|---|---|---|---|\n")
	}
	for i, e := range d.Entries {
		row := fmt.Sprintf("| %s | %s | %s | %s |\n", e.Subject(), markdownText(e.Summary), e.Cause(), markdownCode(e.Teleloc()))
		if text.Len()+len(row)+pictures.Len() > maxMarkdown {
			fmt.Fprintf(&text, "\nAnd %d more, which the text and JSON formats list.\n", len(d.Entries)-i)
			break
		}
		text.WriteString(row)
	}
	_, err = io.WriteString(w, text.String()+pictures.String())
	return err
}

// writeMarkdown leaves most of the room to the differences and the pictures.
func (v verdict) writeMarkdown(text *strings.Builder) {
	if len(v.Findings) == 0 {
		return
	}
	text.WriteString("#### Findings\n\n| Severity | Rule | Where | What | Go there |\n|---|---|---|---|---|\n")
	omitted := v.Omitted
	for _, f := range v.Findings {
		row := fmt.Sprintf("| %s | %s | %v | %s | %s |\n", f.Severity, markdownCode(string(f.Rule)), f.ID, markdownText(f.Message), markdownCode(f.Teleloc()))
		if omitted > v.Omitted || text.Len()+len(row) > maxMarkdown/6 {
			omitted++
		} else {
			text.WriteString(row)
		}
	}
	if omitted > 0 {
		fmt.Fprintf(text, "\nAnd %d more, which `acbake check` lists.\n", omitted)
	}
	text.WriteString("\n")
}

func (all *illustrations) writeMarkdown(text *strings.Builder) {
	for _, note := range all.LeftOut {
		fmt.Fprintf(text, "\n%s\n", note)
	}
	for _, s := range all.Sections {
		fmt.Fprintf(text, "\n#### %s\n\n| | Before | After |\n|---|---|---|\n", s.Title)
		for _, f := range s.Figures {
			if text.Len() > maxMarkdown*2/3 {
				text.WriteString("\nThe other pictures do not fit here; the HTML format has them.\n")
				return
			}
			caption := join("<br>", f.Title, f.Caption, markdownCode(f.Teleloc))
			fmt.Fprintf(text, "| %s | %s | %s |\n", caption, f.Sides[0].markdown(), f.Sides[1].markdown())
		}
	}
	if all.Map != nil {
		fmt.Fprintf(text, "\n#### Map\n\n%s\n\n%s\n", all.Map.markdown(), all.Map.Caption)
	}
}

func (p picture) markdown() string {
	if p.Link == "" {
		return p.Text
	}
	return fmt.Sprintf("![%s](%s)", p.Text, p.Link)
}

func markdownCode(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}

// markdownText keeps names from the dats from becoming markup, links or mentions.
func markdownText(text string) string {
	return strings.NewReplacer(
		"->", "->", "&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@&#8203;", "://", ":&#8203;//", "www.", "www&#8203;.", "#", "#&#8203;",
		`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "$", `\$`,
	).Replace(cli.Plain(text))
}
