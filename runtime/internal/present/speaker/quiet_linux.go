//go:build cgo

package speaker

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void discard(const char *file, int line, const char *function, int err, const char *format, ...) {}

static void quiet(void) { snd_lib_error_set_handler(discard); }
*/
import "C"

// quietDriver keeps ALSA from printing a dozen lines about each device that is not there.
func quietDriver() { C.quiet() }
