package userfile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Lock keeps other programs that lock a file from changing it, between a read and a Replace. It creates the folder.
func Lock(path string) (unlock func(), err error) {
	const patience, retry = 5 * time.Second, 5 * time.Millisecond
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, retry); err != nil {
		return nil, fmt.Errorf("waiting for other clients to finish with it: %w", err)
	}
	return func() { _ = lock.Close() }, nil // the lock ends with the program at the latest
}
