package install

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// basicInfo is FILE_BASIC_INFO.
type basicInfo struct {
	created, accessed, written, changed windows.Filetime
	attributes                          uint64 // with the padding after it
}

// identify returns a file's change time and index. FAT keeps no change time.
func identify(path string) (changed int64, inode uint64) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, 0
	}
	// Attributes can be read while another program holds the file.
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, shareAll, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		return 0, 0
	}
	defer func() { _ = windows.CloseHandle(handle) }() // nothing was written

	var basic basicInfo
	err = windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
	if err == nil && basic.changed != (windows.Filetime{}) {
		changed = basic.changed.Nanoseconds()
	}
	var info windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(handle, &info); err == nil {
		inode = uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow)
	}
	return changed, inode
}
