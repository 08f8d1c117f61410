package catalog

import "ironstep/net/wire"

// Pool returns the maps of a mode of quick match, and how many of them a player may veto. In a duel one is
// always left that neither has vetoed. On those for four, the odd starts lie together and so do the even.
func Pool(mode wire.Mode) (maps []string, vetoes int) {
	maps = []string{"canals", "eyries", "four-fords", "pinewood", "salt-pan"}
	if mode == wire.Mode1v1 {
		maps = []string{"cold-lake", "crossing", "drawbridge", "dry-gulch", "high-table", "longshore", "market-town"}
	}
	return maps, (len(maps) - 1) / 2
}
