package userfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestReplaceKeepsALinkAndThePermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := os.WriteFile(target, []byte("old"), 0o640); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	if err := Replace(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(target)
	files, _ := os.ReadDir(dir)
	switch info, err := os.Stat(target); {
	case err != nil:
		t.Error(err)
	case string(text) != "new":
		t.Errorf("the file holds %v, want the new text", string(text))
	case info.Mode() != 0o640:
		t.Errorf("the mode is %v, want it kept", info.Mode())
	case len(files) != 2:
		t.Errorf("the folder holds %v, want only the file and the link", files)
	}
}

func TestAPipeIsRefusedAndNotWaitedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path, 10); err == nil || !strings.Contains(err.Error(), "not a plain file") {
		t.Errorf("got %v", err)
	}
}

func TestAFullDiskKeepsTheEarlierFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	if err := Replace(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit) }()
	for _, name := range []string{path, path + ".new"} {
		err := Output{Overwrite: true}.Save(name, make([]byte, 2<<20))
		if !errors.Is(err, syscall.EFBIG) || strings.Contains(err.Error(), draftPrefix) {
			t.Errorf("got %v", err)
		}
	}
	text, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); string(text) != "old" || len(files) != 1 {
		t.Errorf("got %.10q among %v", text, files)
	}
}

func TestOutputGoesIntoAPipeAndDoesNotReplaceIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o666); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = pipe.Close() }()
	err = Output{}.Save(path, []byte("text"))
	if text, _ := io.ReadAll(pipe); err != nil || string(text) != "text" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestARecordingReplacesAnEarlierOneOnlyAtItsEnd(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mix.wav")
	for _, c := range []struct{ written, meanwhile string }{{"first", "first"}, {"second", "first"}} {
		draft, err := Create(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := draft.WriteString(c.written); err != nil {
			t.Fatal(err)
		}
		meanwhile, _ := os.ReadFile(path)
		err = draft.Commit()
		if after, _ := os.ReadFile(path); err != nil || string(meanwhile) != c.meanwhile || string(after) != c.written {
			t.Errorf("the file had %q and then %q (%v)", meanwhile, after, err)
		}
	}
}

func TestAFolderThatCannotBeCompletedKeepsAllItsFiles(t *testing.T) {
	dir := t.TempDir()
	folder, err := NewFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	var last *os.File
	for _, name := range []string{"a", "b"} {
		if err := Replace(filepath.Join(dir, name), []byte("old")); err != nil {
			t.Fatal(err)
		}
		if last, err = folder.Create(name); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Remove(last.Name()); err != nil {
		t.Fatal(err)
	}
	if folder.Commit() == nil {
		t.Error("a missing file was committed")
	}
	folder.Discard()
	a, _ := os.ReadFile(filepath.Join(dir, "a"))
	b, _ := os.ReadFile(filepath.Join(dir, "b"))
	if files, _ := os.ReadDir(dir); string(a) != "old" || string(b) != "old" || len(files) != 2 {
		t.Errorf("got %q and %q among %v", a, b, files)
	}
}

func TestAFolderAppearsOnlyOnceItsFilesAreOnTheDisk(t *testing.T) {
	for name, dir := range map[string]string{"a new folder": filepath.Join(t.TempDir(), "out"), "an empty folder": t.TempDir()} {
		t.Run(name, func(t *testing.T) {
			folder, err := NewFolder(dir)
			if err != nil {
				t.Fatal(err)
			}
			defer folder.Discard()
			file, err := folder.Create("a")
			if err != nil {
				t.Fatal(err)
			}
			failSync(t, file)
			if err := folder.Commit(); !errors.Is(err, syscall.EINVAL) {
				t.Errorf("got %v, want the error of the sync", err)
			}
			if _, err := os.Stat(filepath.Join(dir, "a")); err == nil {
				t.Error("the file has appeared")
			}
		})
	}
}

// failSync puts a pipe behind a file's descriptor, which can be closed but not synced.
func failSync(t *testing.T, file *os.File) {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(syscall.Dup3(int(w.Fd()), int(file.Fd()), syscall.O_CLOEXEC), r.Close(), w.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestADraftsErrorsHaveItsFinalName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mix.wav")
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	d, err := Create(path)
	if err != nil {
		t.Fatal(err)
	}
	d.Discard()
	_, err = d.WriteAt([]byte("late"), 0)
	if failure, ok := errors.AsType[*os.PathError](err); !ok || failure.Path != path {
		t.Errorf("the error is %v", err)
	}
}
