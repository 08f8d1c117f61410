package platform

import "golang.org/x/sys/windows"

// Locale returns the system's language, such as "zh-CN", or "".
func Locale() string {
	languages, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(languages) == 0 {
		return ""
	}
	return languages[0]
}
