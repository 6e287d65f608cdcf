package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// makePrivate gives the folder an access list of one entry, which its files inherit, and which inherits nothing.
func makePrivate(dir string) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	descriptor, err := windows.SecurityDescriptorFromString(fmt.Sprintf("O:%[1]sD:P(A;OICI;FA;;;%[1]s)", user.User.Sid))
	if err != nil {
		return err
	}
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return err
	}
	attributes := windows.SecurityAttributes{SecurityDescriptor: descriptor}
	attributes.Length = uint32(unsafe.Sizeof(attributes))
	if err := windows.CreateDirectory(name, &attributes); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if err := checkOwner(dir, user.User.Sid); err != nil {
		return err
	}
	const sharing = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	folder, err := windows.CreateFile(name, windows.WRITE_DAC|windows.READ_CONTROL, sharing, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return err
	}
	// SetNamedSecurityInfo would do too, but under wine it adds the parent's entries.
	err = windows.SetKernelObjectSecurity(folder, windows.DACL_SECURITY_INFORMATION, descriptor)
	return errors.Join(err, windows.CloseHandle(folder))
}

func checkOwner(dir string, user *windows.SID) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	descriptor, err := windows.GetNamedSecurityInfo(dir, windows.SE_FILE_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	owner, _, err := descriptor.Owner()
	if err != nil {
		return err
	}
	if info.Mode().Type() != fs.ModeDir || owner == nil || !owner.Equals(user) {
		return errNotOwnFolder
	}
	return nil
}
