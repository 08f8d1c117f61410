// Package glicko is Mark Glickman's Glicko-2 rating system. It imports nothing of ours.
package glicko

import "math"

const (
	startValue, startDeviation, startVolatility = 1500, 350, 0.06
	// provisionalAbove is the deviation down to which a rating is only a first guess.
	provisionalAbove = 110

	tau       = 0.5             // how fast a volatility may change
	scale     = 400 / math.Ln10 // from the system's own units to rating points
	tolerance = 1e-6            // of the search for a volatility
)

// Rating is a player's strength, how uncertain that is, and how much it tends to change.
type Rating struct{ Value, Deviation, Volatility float64 }

// Start returns a newcomer's rating.
func Start() Rating { return Rating{startValue, startDeviation, startVolatility} }

// Provisional reports that the rating rests on too few games, or too old ones.
func (r Rating) Provisional() bool { return r.Deviation > provisionalAbove }

// Game is one game of a rating period.
type Game struct {
	Opponent Rating
	Score    float64 // 1 for a win, and 0 for a loss
	Weight   float64 // 1 for a game that counts in full; above 0
}

// Idle returns the rating after some periods with no games, which make it less certain.
func (r Rating) Idle(periods float64) Rating {
	r.Deviation = min(math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(max(periods, 0))), startDeviation)
	return r
}

// After returns the rating after a period with at least one game.
func (r Rating) After(games ...Game) Rating {
	var information, surprise float64
	for _, game := range games {
		spread := game.Opponent.Deviation / scale
		g := 1 / math.Sqrt(1+3*spread*spread/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(r.Value-game.Opponent.Value)/scale))
		information += game.Weight * g * g * expected * (1 - expected)
		surprise += game.Weight * g * (game.Score - expected)
	}
	if information == 0 { // the games count for nothing, and what follows would divide by that
		return r
	}
	phi := r.Deviation / scale
	volatility := nextVolatility(r.Volatility, phi*phi+1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+volatility*volatility)+information)
	return Rating{r.Value + scale*phi*phi*surprise, min(scale*phi, startDeviation), volatility}
}

// nextVolatility is the system's fifth step. variance is that of the rating and of the games together, and
// delta the improvement that the games alone suggest. It finds a root by the Illinois method.
func nextVolatility(volatility, variance, delta float64) float64 {
	start := 2 * math.Log(volatility)
	f := func(x float64) float64 {
		total := variance + math.Exp(x)
		return math.Exp(x)*(delta*delta-total)/(2*total*total) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if delta*delta > variance {
		b = math.Log(delta*delta - variance)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

// Opponent returns the one opponent that a team game amounts to for a player: as far above them as the other
// team's mean is above their own team's, and as uncertain as the other team. Their own team includes them.
func (r Rating) Opponent(own, other []Rating) Rating {
	opponent := Rating{Value: r.Value}
	for _, ally := range own {
		opponent.Value -= ally.Value / float64(len(own))
	}
	for _, enemy := range other {
		opponent.Value += enemy.Value / float64(len(other))
		opponent.Deviation += enemy.Deviation * enemy.Deviation / float64(len(other))
	}
	opponent.Deviation = math.Sqrt(opponent.Deviation)
	return opponent
}
