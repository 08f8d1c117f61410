package command

import (
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Study is one card of the sidebar's research tab. Its State is never Paused, and is Ready once it is done.
type Study struct {
	Upgrade  *rules.Upgrade
	State    State
	Refusal  sim.Refusal // why it cannot be started
	Progress fixed.Num
}

// StudyOf returns how u stands for the view's own player.
func StudyOf(v *fog.View, u *rules.Upgrade) Study {
	me, study := &v.Players[v.Seat], Study{Upgrade: u, Refusal: v.CanResearch(u)}
	switch place := slices.IndexFunc(me.Research, func(p sim.Project) bool { return p.Upgrade == u.Index }); {
	case me.Upgrades.Has(u.Index):
		study.State, study.Progress = Ready, fixed.One
	case place == 0:
		study.State, study.Progress = Building, me.Research[0].Progress
	case place > 0:
		study.State = Waiting
	case study.Refusal == sim.Accepted:
		study.State = Available
	}
	return study
}

// After returns the study as it will stand once some orders have been played.
func (study Study) After(orders []sim.Order) Study {
	for _, o := range orders {
		switch own := o.Upgrade == study.Upgrade.Index; {
		case o.Verb == sim.Research && own && study.State == Available:
			study.State, study.Refusal = Waiting, sim.AtLimit
		case o.Verb == sim.CancelResearch && own && study.Queued():
			study = Study{Upgrade: study.Upgrade, State: Available}
		}
	}
	return study
}

// Queued reports whether the upgrade is being researched, or waits for its turn.
func (study Study) Queued() bool { return study.State == Building || study.State == Waiting }

// Syllabus appends to studies all that the view's own player's faction researches, in an order that never changes.
// What a mission has locked is left out.
func Syllabus(studies []Study, v *fog.View) []Study {
	for i := range v.Rules.Upgrades {
		u := &v.Rules.Upgrades[i]
		locked := v.Options.MaxTier == 0 && !v.Players[v.Seat].Holdings.AllowsUpgrade(u)
		if study := StudyOf(v, u); study.Refusal != sim.WrongFaction && !locked {
			studies = append(studies, study)
		}
	}
	return studies
}

// Lacking returns the buildings that the view's own player must put up before u can be researched.
func Lacking(v *fog.View, u *rules.Upgrade) (missing []*rules.Kind) {
	for _, need := range append([]rules.KindID{u.At}, u.Needs...) {
		if !v.Players[v.Seat].Holdings.Has(need) {
			missing = append(missing, &v.Rules.Kinds[need])
		}
	}
	return missing
}

// Research starts on an upgrade or, with the verb sim.CancelResearch, gives it up for a refund.
func (c *Commander) Research(verb sim.Verb, u *rules.Upgrade) {
	c.Out.Send(sim.Order{Seat: c.seat, Verb: verb, Upgrade: u.Index})
}
