package bot

// Style is a way to play that an opponent can recognise. Any Level can play any Style.
type Style int32

// The styles.
const (
	Mixed   Style = iota // no habit: the seed picks an opening
	Rush                 // attacks early and often, with cheap units
	Raider               // sends fast units round the flanks at harvesters
	Siege                // builds towers, and then brings long guns
	Air                  // builds an airfield early, and strikes from the sky
	Economy              // takes field after field, and attacks late with a large army
	Drops                // lands troops behind the base
	Styles  = Drops + 1
)

var styleNames = [Styles]string{"mixed", "rush", "raider", "siege", "air", "economy", "drops"}

// String returns the style's name in flags, rooms and records.
func (s Style) String() string { return styleNames[s] }
