package sim

type chore struct{}
type drive struct{}
