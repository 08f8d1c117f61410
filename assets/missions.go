package assets

import "embed"

//go:embed missions/*.toml
var missionFiles embed.FS

// Mission returns the text of the built-in mission with the given id, or nil.
func Mission(id string) []byte {
	text, _ := missionFiles.ReadFile("missions/" + id + ".toml")
	return text
}

// MissionIDs lists the built-in missions in alphabetical order.
func MissionIDs() []string { return names(missionFiles, "missions") }
