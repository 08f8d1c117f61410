package unitbook

import (
	"context"
	"fmt"
	"math"
	"strings"

	"ironstep/game/internal/counters"
)

// maxFighters is the most armed units whose duels the page waits for.
const maxFighters = 40

func (b *book) counters(ctx context.Context) error {
	kinds, terms := counters.Fighters(b.Rules), counters.Open()
	if len(kinds) > maxFighters {
		fmt.Fprintf(&b.Builder, "\n## Counters\n\nThere are over %d armed units. `ironstep-lab counters` measures them.\n", maxFighters)
		return nil
	}
	margins, err := counters.Play(ctx, b.Rules, kinds, terms, func() {})
	if err != nil {
		return err
	}
	b.section(fmt.Sprintf("Counters\n\nThe clearest results of `ironstep-lab counters`, at %d credits a side on open ground. "+
		"A figure is the winner's lead in health left, in percent.", terms.Budget), "Unit", "Beats", "Loses to")
	for i, k := range kinds {
		s := counters.Summarise(k, kinds, margins[i])
		b.row(k.Name, rivals(s.Beats), rivals(s.LosesTo))
	}
	return nil
}

func rivals(results []counters.Result) string {
	var texts []string
	for _, r := range results {
		texts = append(texts, fmt.Sprintf("%s %.0f", r.Rival.Name, 100*math.Abs(r.Margin)))
	}
	return strings.Join(texts, ", ")
}
