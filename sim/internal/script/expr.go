package script

// Limits on an expression.
const (
	MaxTerms = 48
	MaxValue = 1_000_000_000 // at which every step of the arithmetic stops, either side of zero
)

// Expr is arithmetic on whole numbers, in postfix order. The empty one is 0.
type Expr []Term

// Term is one step of an Expr.
type Term struct {
	Op Op
	N  int32
}

// Op says what a Term does.
type Op uint8

// The operations.
const (
	Number  Op = iota // pushes N
	Counter           // pushes the counter N
	Figure            // pushes the figure N
	Random            // turns n into a number from 0 to n-1
	Plus
	Minus
	Times
	Over // division by zero gives zero, as does its remainder
	Remainder
	Min
	Max
)

// The figures of a match that an expression can name. All but the first are summed over the players' seats.
const (
	Seconds = iota
	Kills
	Losses
	Destroyed
	Earned
)

// Inputs gives an expression what depends on the world: for Counter and Figure the one numbered n, and for Random a number below n.
type Inputs interface {
	Input(op Op, n int32) int32
}

// Constant returns the Expr that is always n.
func Constant(n int32) Expr { return Expr{{Number, n}} }

// Fixed returns e's value, and whether that is the same in every world.
func (e Expr) Fixed() (int32, bool) {
	for _, t := range e {
		if t.Op == Counter || t.Op == Figure || t.Op == Random {
			return 0, false
		}
	}
	return e.Eval(nil), true
}

// Eval works e out.
func (e Expr) Eval(in Inputs) int32 {
	var stack [MaxTerms]int32
	top := -1
	for _, t := range e {
		switch t.Op {
		case Number:
			top++
			stack[top] = t.N
		case Counter, Figure:
			top++
			stack[top] = in.Input(t.Op, t.N)
		case Random:
			stack[top] = in.Input(Random, max(stack[top], 1))
		default:
			top--
			stack[top] = t.Op.Apply(stack[top], stack[top+1])
		}
	}
	return stack[0]
}

// Apply does an operation that takes two numbers.
func (op Op) Apply(a, b int32) int32 {
	x, y, result := int64(a), int64(b), int64(0)
	switch {
	case op == Plus:
		result = x + y
	case op == Minus:
		result = x - y
	case op == Times:
		result = x * y
	case op == Min:
		result = min(x, y)
	case op == Max:
		result = max(x, y)
	case y == 0:
	case op == Over:
		result = x / y
	case op == Remainder:
		result = x % y
	}
	return int32(min(max(result, -MaxValue), MaxValue))
}
