package userfile

import (
	"regexp"
	"testing"

	"golang.org/x/sys/windows"
)

// checkPrivate allows an entry for the system, which wine adds as it keeps the list in a Unix mode.
func checkPrivate(t *testing.T, dir string) {
	t.Helper()
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		t.Fatal(err)
	}
	descriptor, err := windows.GetNamedSecurityInfo(dir, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		t.Fatal(err)
	}
	allowed := regexp.MustCompile(`\(A;[^)]*;([^;)]+)\)`).FindAllStringSubmatch(descriptor.String(), -1)
	if len(allowed) == 0 {
		t.Errorf("%s has no access list: %v", dir, descriptor)
	}
	for _, entry := range allowed {
		sid, err := windows.StringToSid(entry[1])
		if entry[1] != "SY" && (err != nil || !sid.Equals(user.User.Sid)) {
			t.Errorf("%s is open to %s: %v", dir, entry[1], descriptor)
		}
	}
}
