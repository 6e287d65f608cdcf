// Fills three gaps in wine 8 on which any program made by Go 1.26 falls. windows-test.sh builds this as
// bcryptprimitives.dll, which Go's runtime loads first, and puts it in its own wine prefix. It is never shipped.
#include <winsock2.h>
#include <windows.h>
#include <ntsecapi.h>
#include <string.h>

// 1. Wine 8 has no bcryptprimitives.dll.
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }

// 2. Go turns off reports of unreachable networks on each UDP socket, and gives up if that is refused.
static int WINAPI socketIoctl(SOCKET s, DWORD code, void *in, DWORD inSize, void *out, DWORD outSize, DWORD *returned,
                              WSAOVERLAPPED *overlapped, LPWSAOVERLAPPED_COMPLETION_ROUTINE done) {
	const DWORD udpNetReset = _WSAIOW(IOC_VENDOR, 15);
	return code == udpNetReset ? 0 : WSAIoctl(s, code, in, inSize, out, outSize, returned, overlapped, done);
}

// 3. Go first tries to delete a file as POSIX does. Given the refusal of an older Windows in place of wine's, it falls
// back to the classic way, which is the stricter one.
static LONG(WINAPI *winesSetFileInformation)(HANDLE, void *, void *, ULONG, int);

static LONG WINAPI setFileInformation(HANDLE file, void *result, void *information, ULONG size, int kind) {
	const int dispositionEx = 64;
	const LONG invalidInfoClass = 0xC0000003;
	return kind == dispositionEx ? invalidInfoClass : winesSetFileInformation(file, result, information, size, kind);
}

static FARPROC WINAPI findFunction(HMODULE module, LPCSTR name) {
	if (!IS_INTRESOURCE(name) && strcmp(name, "WSAIoctl") == 0) return (FARPROC)socketIoctl;
	if (!IS_INTRESOURCE(name) && strcmp(name, "NtSetInformationFile") == 0) return (FARPROC)setFileInformation;
	return GetProcAddress(module, name);
}

// Go looks those two up by name, so the program's own import of GetProcAddress is all that has to change.
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *unused) {
	if (reason != DLL_PROCESS_ATTACH) return TRUE;
	winesSetFileInformation = (void *)GetProcAddress(GetModuleHandleA("ntdll.dll"), "NtSetInformationFile");
	FARPROC original = GetProcAddress(GetModuleHandleA("kernel32.dll"), "GetProcAddress");

	char *program = (char *)GetModuleHandleA(NULL);
	IMAGE_NT_HEADERS *headers = (void *)(program + ((IMAGE_DOS_HEADER *)program)->e_lfanew);
	DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
	for (IMAGE_IMPORT_DESCRIPTOR *library = (void *)(program + imports); library->Name; library++) {
		for (FARPROC *slot = (void *)(program + library->FirstThunk); *slot; slot++) {
			DWORD protection;
			if (*slot == original && VirtualProtect(slot, sizeof *slot, PAGE_READWRITE, &protection)) {
				*slot = (FARPROC)findFunction;
				VirtualProtect(slot, sizeof *slot, protection, &protection);
			}
		}
	}
	return TRUE;
}
