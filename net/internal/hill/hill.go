// Package hill is the mode "hold the hill": it finds fair places on any map, and writes the add-on whose triggers
// score them. It imports sim/mission and what lies under that.
package hill

import (
	"fmt"
	"strings"

	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// openSeconds is how long the hills score nothing, so that the first tank to arrive does not decide the match.
const openSeconds = 120

var hillNames = [...]string{"first", "second", "third"}

const frame = `format = 1

[mission]
id = "hill"
name = "Hold the hill"
title = "title"
summary = "summary"

[timer.opening]
text = "opening"

[text]
title = { en = "Hold the hill", zh = "据点争夺" }
summary = { en = "A hill gives a point a second to the team that has armed ground units on it, unless an enemy has some there too.", zh = "据点里只有一方的地面作战单位时，该方每秒得一分。" }
hold = { en = "Hold the marked ground: a point a second", zh = "守住标出的据点：每秒一分" }
opening = { en = "Scoring starts in", zh = "距离开始计分" }
opened = { en = "Scoring has started. The first team to {n} points wins.", zh = "开始计分。先得 {n} 分的队伍获胜。" }
close = { en = "One team is only {n} points from winning.", zh = "有一支队伍离获胜只差 {n} 分了。" }
points = { en = "Points", zh = "得分" }
won = { en = "Won by holding the hill", zh = "守住据点，赢得胜利" }
`

// AddOn returns the triggers that score some Sites for the teams with the given numbers, of which there are at least
// two. A team wins by holding the most of the hills for so many minutes.
func AddOn(r *rules.Rules, hills []fixed.Rect, teams []int, minutes int) (*mission.Mission, error) {
	var b strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	perMinute := 60 * (len(hills)/2 + 1)
	target, names := minutes*perMinute, hillNames[:len(hills)]
	add("%s", frame)
	add(`[objective.hold]`+"\n"+`at = ["%s"]`, strings.Join(names, `", "`))
	var reveals, scores, leaders []string
	for i, cells := range hills {
		add("[area.%s]\nat = [%d, %d]\nsize = [%d, %d]", names[i], cells.Min.X, cells.Min.Y, cells.Max.X-cells.Min.X, cells.Max.Y-cells.Min.Y)
		reveals = append(reveals, fmt.Sprintf(`{ reveal = %q }`, names[i]))
	}
	for _, team := range teams {
		add("[counter.points%d]\ntext = \"points\"\nteam = %[1]d\nof = %d", team, target)
		for _, name := range names {
			scores = append(scores, fmt.Sprintf(`{ add = "points%d", if = { holds = %q, by = "team%[1]d" } }`, team, name))
		}
		leaders = append(leaders, fmt.Sprintf(`{ counter = "points%d", at_least = %d }`, team, target-perMinute))
	}
	add(`[trigger.opening]
do = [%s, { start = "opening", for = %d }, { wait = %[2]d }, { stop = "opening" }, { say = "opened", n = %d }]`, strings.Join(reveals, ", "), openSeconds, target)
	add("[trigger.score]\nwhen = { time = %d }\nevery = 1\ndo = [%s]", openSeconds, strings.Join(scores, ", "))
	add("[trigger.close]\nwhen = { any = [%s] }\ndo = { say = \"close\", n = %d }", strings.Join(leaders, ", "), perMinute)
	for _, team := range teams {
		rivals := fmt.Sprint(target - 1) // so that a tie at the target is played on
		for _, other := range teams {
			if other != team {
				rivals = fmt.Sprintf("max(%s, points%d)", rivals, other)
			}
		}
		add("[trigger.won%d]\nwhen = { counter = \"points%[1]d - %s\", at_least = 1 }\ndo = { win = \"team%[1]d\", why = \"won\" }", team, rivals)
	}
	file, err := mission.Parse([]byte(b.String()))
	if err != nil {
		return nil, err
	}
	return file.Compile(r, mission.Terms{Difficulty: mission.Normal})
}
