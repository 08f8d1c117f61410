package mission

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ironstep/sim/internal/script"
	"ironstep/sim/internal/tomlfile"
)

const maxExprBytes = 200

var (
	figureNames = []string{script.Seconds: "seconds", script.Kills: "kills", script.Losses: "losses", script.Destroyed: "destroyed", script.Earned: "earned"}
	// The constants are known when a mission is compiled.
	constantNames = []string{"level", "humans", "par"}
	functionNames = []string{"min", "max", "random"}
)

// exprParser reads an expression by recursive descent. After a mistake it goes on harmlessly.
type exprParser struct {
	rest      string
	counters  []string
	constants []int32 // parallel to constantNames
	out       script.Expr
	err       error
}

func (p exprParser) parse(text string) (script.Expr, error) {
	if len(text) > maxExprBytes {
		return nil, fmt.Errorf("it is longer than %d characters", maxExprBytes)
	}
	p.rest = text
	if p.sum(); strings.TrimSpace(p.rest) != "" {
		p.fail("an operator is missing before %.20q", strings.TrimSpace(p.rest))
	}
	if len(p.out) > script.MaxTerms {
		p.fail("it has more than %d numbers and operators", script.MaxTerms)
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.out, nil
}

func (p *exprParser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

func (p *exprParser) emit(op script.Op, n int32) { p.out = append(p.out, script.Term{Op: op, N: n}) }

// take reports whether the next sign is the given one, and then passes over it.
func (p *exprParser) take(sign string) (taken bool) {
	p.rest, taken = strings.CutPrefix(strings.TrimLeft(p.rest, " "), sign)
	return taken
}

func (p *exprParser) expect(sign string) {
	if !p.take(sign) {
		p.fail("a %q is missing", sign)
	}
}

// chain reads operands joined by any of some signs, which stand for the operations from first on.
func (p *exprParser) chain(operand func(), first script.Op, signs ...string) {
	for operand(); ; {
		i := slices.IndexFunc(signs, p.take)
		if i < 0 {
			return
		}
		operand()
		p.emit(first+script.Op(i), 0)
	}
}

func (p *exprParser) sum()     { p.chain(p.product, script.Plus, "+", "-") }
func (p *exprParser) product() { p.chain(p.factor, script.Times, "*", "/", "%") }

func (p *exprParser) factor() {
	switch {
	case p.take("-"):
		p.emit(script.Number, 0)
		p.factor()
		p.emit(script.Minus, 0)
	case p.take("("):
		p.sum()
		p.expect(")")
	default:
		rest := strings.TrimLeft(p.rest, idLetters+":")
		word := p.rest[:len(p.rest)-len(rest)]
		p.rest = rest
		p.word(word)
	}
}

func (p *exprParser) word(word string) {
	counter, figure, constant := slices.Index(p.counters, word), slices.Index(figureNames, word), slices.Index(constantNames, word)
	switch {
	case word == "":
		p.fail("a number or a counter is missing")
	case slices.Contains(functionNames, word):
		p.call(word)
	case counter >= 0:
		p.emit(script.Counter, int32(counter))
	case figure >= 0:
		p.emit(script.Figure, int32(figure))
	case constant >= 0:
		p.emit(script.Number, p.constants[constant])
	case word[0] > '9':
		p.fail("there is no counter %.40q%s", word, tomlfile.Hint(word, slices.Concat(p.counters, figureNames, constantNames)))
	default:
		n, err := parseNumber(word)
		if p.emit(script.Number, n); err != nil {
			p.fail("%w", err)
		}
	}
}

func (p *exprParser) call(function string) {
	p.expect("(")
	p.sum()
	op := script.Random
	if function != "random" {
		p.expect(",")
		p.sum()
		if op = script.Min; function == "max" {
			op = script.Max
		}
	}
	p.expect(")")
	p.emit(op, 0)
}

// parseNumber reads a whole number, or minutes and seconds as a number of seconds.
func parseNumber(word string) (int32, error) {
	const minute = 60
	whole, seconds, isTime := strings.Cut(word, ":")
	n, err := strconv.ParseInt(whole, 10, 32)
	if isTime {
		s, secondsErr := strconv.ParseUint(seconds, 10, 8)
		if err != nil || secondsErr != nil || len(seconds) != 2 || s >= minute {
			return 0, errors.New(`a time is minutes and two digits of seconds, as in "2:05"`)
		}
		n = n*minute + int64(s)
	}
	if err != nil || n > script.MaxValue {
		return 0, fmt.Errorf("%.20q is no whole number up to %d", word, script.MaxValue)
	}
	return int32(n), nil
}
