package datpack

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// sourceFile matches what people keep beside their inputs: the files that those are made from, and backups.
	sourceFile = regexp.MustCompile(`^(readme|licen[cs]e|copying|changelog|makefile)|~$|` +
		`\.(blend\d*|mtl|xcf|psd|kra|pdn|svg|aup3?|bak|orig)$`)
	// noteFile matches notes and scripts, which are expected unless their names say that they were meant as inputs.
	noteFile = regexp.MustCompile(`\.(md|txt|sql|ya?ml|sh|ps1|bat|py|manifest)$`)
	// meantAsInput matches the name of a record, and models and sounds, which no input reads.
	meantAsInput = regexp.MustCompile(`^(0x)?[0-9a-f]{8}([^0-9a-z]|$)|\.(glb|gltf|obj|fbx|wav|mp3|ogg|flac)$`)
	// modelTexture matches a picture that is named after a model, which may hold a copy of it.
	modelTexture = regexp.MustCompile(`^(0x)?0[12]00[0-9a-f]{4}.*\.(png|jpe?g)$`)
)

// checkOtherFiles goes through the files of a folder that are not inputs. One that looks meant as an input is an error.
// One that is used by an input, or is usual in such a folder, is passed over. The rest get a warning.
func (p *Patch) checkOtherFiles(found listing) error {
	used := usedFiles(found.inputs)
	var refused []error
	for _, path := range found.others {
		name := strings.ToLower(filepath.Base(path))
		hidesKind := kindOf(strings.TrimSuffix(name, filepath.Ext(name))) != nil // as Notepad's fog.toml.txt does
		switch {
		case sourceFile.MatchString(name), isAmong(path, used):
		case noteFile.MatchString(name) && !hidesKind:
		case hidesKind || meantAsInput.MatchString(name) && !modelTexture.MatchString(name):
			refused = append(refused, whyNotAnInput(path))
		default:
			p.options.Warn(fmt.Sprintf("passed over: %v", whyNotAnInput(path)))
		}
	}
	if len(refused) == 0 {
		return nil
	}
	const shown = 20
	if len(refused) > shown {
		refused = append(refused[:shown], fmt.Errorf("%d more files cannot be packed", len(refused)-shown))
	}
	return errors.Join(append(refused, errors.New("nothing was packed; rename or convert such files, or move them out"))...)
}

func usedFiles(inputs []string) (used []os.FileInfo) {
	for _, input := range inputs {
		kind := kindOf(input)
		if kind.uses == nil {
			continue
		}
		for _, path := range kind.uses(input) {
			if info, err := os.Stat(path); err == nil {
				used = append(used, info)
			}
		}
	}
	return used
}

func isAmong(path string, files []os.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(files, func(file os.FileInfo) bool { return os.SameFile(file, info) })
}

func whyNotAnInput(path string) error {
	if kind := kindOf(path); kind != nil && kind.types != nil {
		if _, err := parseNameAs(path, kind.types...); err != nil {
			return err
		}
	}
	return fmt.Errorf("%s is not a %s file, so it cannot be packed", path, allExtensions())
}
