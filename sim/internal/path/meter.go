package path

// Meter counts the effort spent on lines and searches.
type Meter struct{ work int32 }

// Work returns the effort since ResetWork. One unit is about a cell of a line. It does not depend on anything cached.
func (m *Meter) Work() int32 { return m.work }

// Spend adds work that the caller did to Work.
func (m *Meter) Spend(work int32) { m.work += work }

// ResetWork starts the count of Work again.
func (m *Meter) ResetWork() { m.work = 0 }
