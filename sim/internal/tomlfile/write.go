package tomlfile

import (
	"slices"
	"strings"
)

// Origin is what one line of a written tree shows. Both are nil for a line that is blank or a comment.
type Origin struct {
	Table *Node // under whose heading it stands, or nil at the top
	Key   *Node // the table itself, on its heading
}

type writer struct {
	text    strings.Builder
	origins []Origin
	table   *Node
}

// Write returns a top level as a file that opens with a comment, and the origin of each of its lines.
func (n *Node) Write(comment string) (string, []Origin) {
	var w writer
	w.line(nil, "# "+comment)
	for _, k := range n.Keys {
		if !k.IsTable() {
			w.statement("", k)
		}
	}
	for _, k := range n.Keys {
		switch {
		case !k.IsTable():
		case len(k.Keys) == 0 || slices.ContainsFunc(k.Keys, func(inner *Node) bool { return !inner.IsTable() }):
			w.section(keyText(k.Key), k)
		default:
			for _, entry := range k.Keys {
				w.section(keyText(k.Key)+"."+keyText(entry.Key), entry)
			}
		}
	}
	return w.text.String(), w.origins
}

func (w *writer) line(key *Node, text string) {
	w.text.WriteString(text + "\n")
	w.origins = append(w.origins, Origin{w.table, key})
}

func (w *writer) section(heading string, table *Node) {
	w.table = nil
	w.line(nil, "")
	w.table = table
	w.line(table, "["+heading+"]")
	for _, k := range table.Keys {
		w.statement("", k)
	}
}

// statement gives the keys of an inner table a line each if they had one, so that each keeps its origin.
func (w *writer) statement(prefix string, k *Node) {
	name := prefix + keyText(k.Key)
	switch text, _ := k.value.(string); {
	case strings.Contains(text, "\n"):
		w.line(k, name+` = """`)
		lines := strings.Split(text, "\n")
		for _, line := range lines[:len(lines)-1] {
			w.line(k, escape(line))
		}
		w.line(k, escape(lines[len(lines)-1])+`"""`)
	case slices.ContainsFunc(k.Keys, func(inner *Node) bool { return inner.Line > k.Line }):
		for _, inner := range k.Keys {
			w.statement(name+".", inner)
		}
	default:
		w.line(k, name+" = "+k.Inline())
	}
}
