package hud

import (
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
)

func (h *HUD) studyCard(r ui.Rect, study command.Study, key string) {
	u := study.Upgrade
	response := h.card(r, card{
		id: "research." + u.ID, name: h.Upgrade(u), key: key, cost: u.Cost, state: study.State, progress: study.Progress,
		queued: 1, done: study.State == command.Ready, flashes: h.frame.Flash.Upgrade == u,
		picture: func(r ui.Rect, tint ui.Color) {
			h.seats.UpgradePortrait(h.u, r, h.view, u, h.frame.Selection.Seat(), tint)
		},
	})
	if response.Clicked {
		h.research(study)
	} else if response.RightClicked && study.Queued() {
		h.ask(Research{sim.CancelResearch, u})
	}
	if response.Tip {
		h.tip(r, h.Upgrade(u), key, h.aboutStudy(study))
	}
}

func (h *HUD) research(study command.Study) {
	if study.Refusal == sim.Accepted {
		h.ask(Research{sim.Research, study.Upgrade})
	} else {
		h.ask(Refuse{h.whyNot(study)})
	}
}

// whyNot says why a study cannot be started.
func (h *HUD) whyNot(study command.Study) string {
	switch {
	case study.State == command.Ready:
		return h.T("cannot.researched")
	case study.Queued():
		return h.T("cannot.researching")
	case study.Refusal == sim.NoProducer, study.Refusal == sim.NeedsTech:
		return h.T("cannot.needs", h.Kinds(command.Lacking(h.view, study.Upgrade)))
	}
	return h.Refusal(h.view, sim.Research, nil, study.Refusal)
}
