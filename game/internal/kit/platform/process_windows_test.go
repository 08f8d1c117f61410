package platform

import "testing"

func TestTheClipboardsProgramGetsNoConsoleWindow(t *testing.T) {
	const script = `(Add-Type -Name K -PassThru -MemberDefinition '[DllImport("kernel32")] public static extern IntPtr GetConsoleWindow();')::GetConsoleWindow().ToInt64()`
	out, err := helper(t.Context(), []string{"powershell", "-NoProfile", "-Command", script}).Output()
	if err != nil || string(out) != "0\r\n" {
		t.Errorf("its console's window is %q: %v", out, err)
	}
}
