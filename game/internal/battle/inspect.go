package battle

import (
	"fmt"
	"strconv"

	"ironstep/game/internal/kit/probe"
)

// Inspect implements screen.Inspector.
func (s *Screen) Inspect(r *probe.Report) {
	if !s.loaded() {
		return
	}
	if r.Facts == nil {
		r.Facts = map[string]string{}
	}
	for _, id := range s.controls.inView() {
		e := s.view.Entity(id)
		if bounds, ok := s.renderer.Bounds(id); ok && e != nil {
			middle := bounds.Min.Add(bounds.Max)
			r.Things = append(r.Things, probe.Thing{
				ID: int(id), Kind: e.Kind.ID, Player: int(e.Owner), Selected: s.cmd.Has(id),
				X: float64(middle.X) / 2 / s.u.Scale, Y: float64(middle.Y) / 2 / s.u.Scale,
			})
		}
	}
	pose, intent := s.rig.Pose(), s.pointer.intent()
	r.Facts["camera"] = fmt.Sprintf("%.1f %.1f zoom %.1f pitch %.2f yaw %.2f", pose.X, pose.Y, pose.Zoom, pose.Pitch, pose.Yaw)
	r.Facts["tool"], r.Facts["cursor"], r.Facts["refusal"] = s.cmd.Tool.Verb.String(), intent.Verb.String(), intent.Refusal.String()
	r.Facts["selected"] = strconv.Itoa(len(s.cmd.IDs()))
	if s.guide != nil {
		s.guide.Inspect(r)
	}
	if seat := s.seat; s.playing() {
		r.Facts["seat"], r.Facts["credits"] = strconv.Itoa(int(seat)), strconv.Itoa(int(s.view.Players[seat].Credits))
		if s.coach != nil {
			s.coach.Inspect(r)
		}
	}
}
