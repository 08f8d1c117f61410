package workshop

import (
	"slices"
	"strings"

	"ironstep/assets"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
)

const iconSearch ui.Icon = "p 7 3 13 3 17 7 17 13 13 17 7 17 3 13 3 7; l 15 15 21 21"

// standardTable is one table of the standard rules, as their file has it.
type standardTable struct {
	path  string // such as kind.light_tank
	title string // in the player's language, or empty
	lines []string
}

func standardTables(env *screen.Env) (tables []standardTable) {
	for line := range strings.SplitSeq(string(assets.Rules()), "\n") {
		if strings.HasPrefix(line, "[") {
			tables = append(tables, standardTable{path: tablePath(line)})
		} else if tables != nil && keyOf(line) != "" {
			t := &tables[len(tables)-1]
			t.lines = append(t.lines, line)
			if quoted, named := strings.CutPrefix(line, "name = "); named {
				group, id, _ := strings.Cut(t.path, ".")
				t.title = env.NameOf(strings.Replace(group, "kind", "unit", 1), id, strings.Trim(quoted, `"`), nil)
			}
		}
	}
	return tables
}

// tablePath returns what stands in the brackets of a heading, or "" for any other line.
func tablePath(line string) string {
	rest, heading := strings.CutPrefix(strings.TrimSpace(line), "[")
	if path, _, closed := strings.Cut(rest, "]"); heading && closed {
		return strings.ReplaceAll(path, " ", "")
	}
	return ""
}

// keyOf returns the key that a line sets, or "".
func keyOf(line string) string {
	if key, _, sets := strings.Cut(line, "="); sets && !strings.Contains(key, "#") {
		return strings.TrimSpace(key)
	}
	return ""
}

// withLine puts a line into a table of a text, unless that has its key already, and returns the line's number.
func withLine(text, path, line string) (string, int) {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	heading := slices.IndexFunc(lines, func(l string) bool { return tablePath(l) == path })
	if heading < 0 {
		heading, lines = len(lines)+1, append(lines, "", "["+path+"]")
	}
	for i := heading + 1; i < len(lines) && tablePath(lines[i]) == ""; i++ {
		if keyOf(lines[i]) == keyOf(line) {
			return text, i + 1
		}
	}
	return strings.Join(slices.Insert(lines, heading+1, line), "\n") + "\n", heading + 2
}

// matching returns the table's lines if every word of a query is in its names, and otherwise those that have the rest.
func (t standardTable) matching(query string) []string {
	lines := t.lines
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(strings.ToLower(t.path+" "+t.title), word) {
			lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.Contains(strings.ToLower(line), word) })
		}
	}
	return lines
}

// reference is a dialog that searches the standard rules, and hands over the line that the player chooses.
type reference struct {
	env    *screen.Env
	tables []standardTable
	query  string
	choose func(path, line string)
}

func (p *textPage) lookUp() {
	d := &reference{env: p.Env, tables: standardTables(p.Env), choose: func(path, line string) {
		text, number := withLine(p.area.Text, path, line)
		p.setText(text)
		p.view = textView
		p.area.GoTo(number)
	}}
	if !p.Env.UI.In.Touch {
		p.Env.UI.Focus("reference.query")
	}
	p.Dialog = d.place
}

func (d *reference) place() (closed bool) {
	const width, height, maxQuery = 620, 640, 60
	env, u := d.env, d.env.UI
	return u.Dialog("reference", env.T("mine.standard"), width, height, func(r ui.Rect) {
		closed = u.Field("reference.query", r.CutTop(u.RowHeight()), &d.query, ui.Field{Hint: env.T("mine.search"), Limit: maxQuery}).Cancelled
		r.CutTop(ui.Gap)
		r.CutTop(u.Paragraph(r, env.T("mine.standard_note"), ui.Style{Size: 12, Color: ui.Dim}) + ui.Gap)
		u.Form("reference.list."+d.query, r, func(f *ui.Form) {
			for _, t := range d.tables {
				closed = d.table(f, t) || closed
			}
		})
	}) || closed
}

func (d *reference) table(f *ui.Form, t standardTable) (chosen bool) {
	u, lines := d.env.UI, t.matching(d.query)
	if len(lines) == 0 {
		return false
	}
	if r := f.Space(26); f.InView(r) {
		r.CutLeft(u.Text(r, "["+t.path+"]", ui.Style{Bold: true, Color: ui.Info}) + ui.Gap)
		u.Text(r, t.title, ui.Style{Color: ui.Dim, Align: ui.Right})
	}
	for _, line := range lines {
		r := f.Space(u.RowHeight() * 0.7)
		if !f.InView(r) {
			continue
		}
		response := u.Hit("reference."+t.path+"."+keyOf(line), r)
		u.Describe(line, false, false)
		u.Fill(r, ui.Raised.Alpha(0.3+0.6*response.Glow))
		u.Text(r.Pad(ui.Gap, 0), line, ui.Style{Size: 13})
		if response.Clicked {
			d.choose(t.path, line)
			chosen = true
		}
	}
	return chosen
}
