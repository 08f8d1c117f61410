package rules

// Queue is one of a player's production queues.
type Queue int32

// The production queues.
const (
	NoQueue Queue = iota - 1 // the kind cannot be built
	StructureQueue
	DefenceQueue
	InfantryQueue
	VehicleQueue
	AircraftQueue
	ShipQueue

	// AllQueues is how many there are.
	AllQueues = 6
	// Queues is the length of the arrays that hold the queues before ShipQueue. Each
	// has a method beside it, such as Kind.Produces, that answers for all.
	Queues = 5
)

var queueNames = [AllQueues]string{"structures", "defences", "infantry", "vehicles", "aircraft", "ships"}

// String returns the queue's name in rules files.
func (q Queue) String() string {
	if q == NoQueue {
		return "none"
	}
	return queueNames[q]
}

// MadeIn returns the queue that builds k, or NoQueue.
func (k *Kind) MadeIn() Queue {
	if k.fromShipyard && k.Queue == VehicleQueue {
		return ShipQueue
	}
	return k.Queue
}

func (k *Kind) setQueue(q Queue) {
	if k.Queue, k.fromShipyard = q, q == ShipQueue; k.fromShipyard {
		k.Queue = VehicleQueue
	}
}

// Produces reports whether a building of kind k works for the queue q, which must not be NoQueue.
func (k *Kind) Produces(q Queue) bool { return *k.makes(q) }

// IsProducer reports whether k works for any queue.
func (k *Kind) IsProducer() bool { return k.makesShips || k.Makes != [Queues]bool{} }

// Products yields the queues that k works for.
func (k *Kind) Products(yield func(Queue) bool) {
	for q := range Queue(AllQueues) {
		if k.Produces(q) && !yield(q) {
			return
		}
	}
}

func (k *Kind) makes(q Queue) *bool {
	if q == ShipQueue {
		return &k.makesShips
	}
	return &k.Makes[q]
}
