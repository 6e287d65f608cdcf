//go:build !linux && !darwin

package bench

import "time"

// ThreadTime is the wall clock here, since Windows counts a thread's time only in steps as long as a frame.
func ThreadTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
