package mission

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/script"
	"ironstep/sim/internal/tomlfile"
	"ironstep/sim/rules"
)

const (
	maxSeconds = 24 * 3600
	maxAuthor  = 80
)

// Compile resolves d's names under some rules and terms. It refuses only what could not be played safely,
// and Check does the rest. Its error is a rules.Problems.
func (d *Document) Compile(r *rules.Rules, terms Terms) (*Mission, error) {
	c := d.compile(r, terms)
	if len(c.problems) > 0 {
		return nil, c.problems.sorted()
	}
	c.Source = d.Text()
	if c.Map != nil {
		terrain := *c.Map
		terrain.Source = terrain.Text()
		c.Map = &terrain
	}
	return c.Mission, nil
}

// compiler makes one Mission.
type compiler struct {
	*Mission
	problems report
	entries  [Sections][]entry
	ids      [Sections][]string
	kindIDs  []string
	tags     []string
	seatOf   []int // for each of the file's seats, its place in the match
	members  int   // of all forces so far

	source int32 // the trigger whose actions are being compiled, or None for a choice
}

func (d *Document) compile(r *rules.Rules, terms Terms) *compiler {
	c := &compiler{Mission: &Mission{Terms: terms, Rules: r, Map: d.Map}}
	for i := range r.Kinds {
		c.kindIDs = append(c.kindIDs, r.Kinds[i].ID)
	}
	head := c.enter(&d.Head, headSchema, headSchema.Name)
	if terms.Difficulty < 0 || terms.Difficulty >= Difficulties {
		head.fail("", "there is no difficulty number %d", terms.Difficulty)
	}
	if c.declare(d); len(c.problems) > 0 {
		return c
	}
	c.Par = rules.Tick(head.number("par", 0, 1, maxSeconds)) * rules.TicksPerSecond
	c.areas()
	c.texts()
	c.head(head)
	c.seats(head)
	c.declareTags(d)
	if len(c.problems) > 0 {
		return c // the rest would only repeat these mistakes
	}
	c.forces()
	c.starts()
	c.timersAndCounters()
	c.objectives()
	c.choices()
	c.triggers()
	c.medals()
	return c
}

// declare learns the ids of all tables.
func (c *compiler) declare(d *Document) {
	for s, schema := range sectionSchemas {
		for i := range d.Sections[s] {
			form := &d.Sections[s][i]
			e := c.enter(form, schema, fmt.Sprintf("%s.%.50s", schema.Name, keyText(form.ID)))
			switch {
			case !isID(form.ID):
				e.failID("")
			case slices.Contains(c.ids[s], form.ID):
				e.fail("", "is defined twice")
			case i >= schema.Most:
				e.fail("", "a mission has at most %d of these", schema.Most)
			}
			c.entries[s], c.ids[s] = append(c.entries[s], e), append(c.ids[s], form.ID)
		}
	}
	for _, e := range c.entries[Seats] {
		if e.Flag("human") {
			c.Humans++
		}
	}
	c.Solo = c.Solo && c.Humans > 1
}

// constants returns the values of constantNames.
func (c *compiler) constants() []int32 {
	humans := c.Humans
	if c.Solo {
		humans = 1
	}
	return []int32{int32(c.Difficulty), int32(humans), int32(c.Par / rules.TicksPerSecond)}
}

func (c *compiler) head(e entry) {
	c.ID, c.Name, c.Author = e.Word("id"), cmp.Or(e.Word("name"), "Untitled"), e.Word("author")
	e.limit("id", tomlfile.MaxName)
	e.limit("name", tomlfile.MaxName)
	e.limit("author", maxAuthor)
	c.Title, c.Summary = cmp.Or(e.text("title"), plain(c.Name)), e.text("summary")
	c.Briefing, c.Debriefing, c.Defeat = e.texts("briefing"), e.texts("debriefing"), e.texts("defeat")
	c.Fog = cmp.Or(e.Word("fog"), fogNames[0])
	c.Script.Score, c.Script.LastStand = e.amount("score", nil), e.Flag("last_stand")
}

func (e entry) limit(key string, characters int) {
	if utf8.RuneCountInString(e.Word(key)) > characters {
		e.fail(key, "must be at most %d characters", characters)
	}
}

func (c *compiler) areas() {
	for _, e := range c.entries[Areas] {
		at, size := e.Value("at").Places[0].Cell, fixed.Cell{X: 1, Y: 1}
		if sizes := e.Value("size").Places; len(sizes) > 0 {
			size = sizes[0].Cell
		}
		if min(size.X, size.Y) < 1 {
			e.fail("size", "must be at least [1, 1]")
		} else if e.checkCell("at", at) {
			e.checkCell("size", at.Add(size).Add(fixed.Cell{X: -1, Y: -1}))
		}
		c.Areas = append(c.Areas, Area{e.ID, fixed.Rect{Min: at, Max: at.Add(size)}})
	}
}

func (c *compiler) texts() {
	c.Texts, c.Characters = make([]Text, len(c.entries[Texts])), make([]Character, len(c.entries[Characters]))
	for i, e := range c.entries[Characters] {
		e.limit("portrait", maxPortrait)
		c.Characters[i] = Character{e.ID, e.neededText("name"), e.Word("portrait")}
	}
	for i, e := range c.entries[Texts] {
		t := &c.Texts[i]
		t.Key = e.ID
		for l, language := range languages {
			t.words[l] = e.Word(language)
		}
		if t.In("") == "" {
			e.as("no_words", "").fail("", "needs its words under en or zh")
		}
		if by := e.ref("by", Characters); by != script.None {
			t.By = &c.Characters[by]
		}
		if at := e.ref("at", Areas); at != script.None {
			t.At = &c.Areas[at]
		}
	}
}

func (c *compiler) timersAndCounters() {
	for _, e := range c.entries[Timers] {
		c.Timers = append(c.Timers, Timer{e.ID, e.text("text")})
	}
	c.Script.Timers = len(c.Timers)
	for _, e := range c.entries[Counters] {
		if e.ID[0] <= '9' || slices.Contains(slices.Concat(figureNames, constantNames, functionNames), e.ID) {
			e.fail("", "in an expression this name would mean something else")
		}
		c.Counters = append(c.Counters, Counter{e.ID, e.text("text"), e.number("of", 0, 1, script.MaxValue), e.number("team", 0, 1, script.MaxSeats)})
		c.Script.Counters = append(c.Script.Counters, e.number("start", 0, -script.MaxValue, script.MaxValue))
	}
}

func (c *compiler) objectives() {
	for _, e := range c.entries[Objectives] {
		o := Objective{ID: e.ID, Text: e.neededText("text"), Optional: e.Flag("optional"), Hidden: e.Flag("hidden") || !e.applies(), Timer: e.ref("timer", Timers)}
		rule := script.Objective{Absent: !e.applies(), Keep: e.Flag("keep")}
		if e.Has("done") {
			rule.Done = new(e.condition("done"))
		}
		if e.Has("failed") {
			rule.Failed = new(e.condition("failed"))
		}
		for _, p := range e.places("at") {
			if p.Tag == script.None {
				o.Areas = append(o.Areas, p.Cells)
			} else {
				rule.Marks.Add(p.Tag)
			}
		}
		o.Sites = c.sitesWith(rule.Marks)
		c.Objectives, c.Script.Objectives = append(c.Objectives, o), append(c.Script.Objectives, rule)
	}
}

func (c *compiler) choices() {
	c.source = script.None
	for _, e := range c.entries[Choices] {
		shown := Choice{ID: e.ID, Prompt: e.neededText("text")}
		rule := script.Choice{
			Pick: e.number("pick", script.MaxOptions, 1, script.MaxOptions),
			Wait: rules.Tick(e.number("for", 0, 1, maxSeconds)) * rules.TicksPerSecond,
		}
		for _, option := range e.forms("option") {
			shown.Options = append(shown.Options, option.text("text"))
			rule.Options = append(rule.Options, script.Option{When: option.condition("when"), Do: option.actions("do")})
		}
		c.Choices, c.Script.Choices = append(c.Choices, shown), append(c.Script.Choices, rule)
	}
}

func (c *compiler) triggers() {
	for i, e := range c.entries[Triggers] {
		c.source = int32(i)
		t := script.Trigger{When: e.condition("when"), Do: e.actions("do"), Every: e.amount("every", nil), Times: 1}
		if e.Has("every") {
			t.Times = math.MaxInt32
		}
		if t.Times = e.number("times", t.Times, 1, script.MaxValue); !e.applies() {
			t.Times = 0
		}
		c.Triggers, c.Script.Triggers = append(c.Triggers, e.ID), append(c.Script.Triggers, t)
	}
}

func (c *compiler) medals() {
	for _, e := range c.entries[Medals] {
		if medal, when := (Medal{e.ID, e.neededText("text")}), e.condition("when"); e.applies() {
			c.Medals, c.Script.Medals = append(c.Medals, medal), append(c.Script.Medals, when)
		}
	}
}
