//go:build !js

package menu

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/profile/mine"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

const brokenMod = "extends = \"standard\"\nname = \"Typo\"\n[kind.light_tank]\ncots = 400\n"

// valley is a built-in map for two under another name.
func valley() string {
	return strings.Replace(string(assets.Map("dry-gulch")), `"Dry Gulch"`, `"My Valley"`, 1)
}

func (r *rig) file(text string) catalog.File {
	file, err := catalog.Identify([]byte(text))
	if err != nil {
		r.Fatal(err)
	}
	return file
}

// stock keeps a map and three mods. The mods are listed as the draft, the new unit and the price.
func (r *rig) stock() {
	for _, text := range []string{valley(), assets.PriceMod, assets.UnitMod, brokenMod} {
		r.env.Files.Keep(r.file(text), func(mine.Item, error) {})
	}
	r.Frame()
}

func (r *rig) roomFile(_ ws.Link, id catalog.FileID) (string, error) {
	if text, ok := r.roomFiles.Load(id); ok {
		return text.(string), nil
	}
	return "", ws.ErrNotFound
}

// bringFiles gives the room a map and a mod of its own, and waits until the lobby has fetched them.
func (r *rig) bringFiles(land, mod string) {
	whole, err := catalog.ParseRules([]byte(mod))
	if err != nil {
		r.Fatal(err)
	}
	serve := func(text string) catalog.FileID {
		r.roomFiles.Store(catalog.IDOf(text), text)
		return catalog.IDOf(text)
	}
	r.state.OwnMap, r.state.OwnRules = "a.toml", "b.toml"
	r.state.Files = wire.RoomFiles{Map: serve(land), Rules: serve(whole.Source), Mod: serve(mod)}
	for r.Frame(); !r.Has("lobby.own_map") || !r.Has("lobby.own_rules"); r.Frame() {
		time.Sleep(time.Millisecond)
	}
}

// wantTexts lets a pause in the typing pass, and then looks for texts.
func (r *rig) wantTexts(texts ...string) {
	r.Helper()
	for range 4 {
		r.Frame()
	}
	for _, text := range texts {
		if !r.Shows(text) {
			r.Errorf("%q is not among %v", text, r.UI.Labels())
		}
	}
}

func (r *rig) keys(keys ...ebiten.Key) {
	for _, key := range keys {
		r.Key(key, 0)
	}
}

func TestAModIsCheckedAndSavedAsItIsTyped(t *testing.T) {
	r := wide(t)
	r.Click("title.files", "files.tab.mod", "files.new", "new.price")
	r.wantTexts("1 change to the rules", "Light Tank", "→ 400")
	r.Click("text.area") // below the last line
	r.Type("hpp = 9")
	if r.wantTexts("Line 5", "hpp"); r.Has("text.try") {
		t.Error("a mod with a mistake can be tried")
	}
	if kept := r.env.Files.Items(); len(kept) != 1 || kept[0].Text != assets.PriceMod+"hpp = 9" {
		t.Errorf("the draft is kept as %+v", kept)
	}
	r.Click("text.errors0")
	r.Frame()
	r.keys(ebiten.KeyHome, ebiten.KeyArrowRight, ebiten.KeyDelete)
	r.wantTexts("Health: ", "→ 9")
	r.Key(ebiten.KeyZ, input.Ctrl)
	r.wantTexts("Line 5")
	r.Key(ebiten.KeyY, input.Ctrl)
	r.wantTexts("→ 9")
	r.Click("text.try")
	r.expectAsked("play Cheap Tanks")
	if kept := r.env.Files.Items(); len(kept) != 1 || kept[0].Text != assets.PriceMod+"hp = 9" {
		t.Errorf("the mod is kept as %+v", kept)
	}
}

func TestAModelThatDoesNotExistGetsAWarning(t *testing.T) {
	r := wide(t)
	r.menu.ShowFile(r.file(strings.Replace(assets.UnitMod, `model = "strider"`, `model = "stridr"`, 1)), "")
	r.Frame()
	r.Click("file.edit")
	if r.wantTexts("Line 8", "stridr"); !r.Has("text.warnings0") || !r.Has("text.try") {
		t.Error("it is not a mere warning")
	}
}

func TestFilesAreImportedAsPeopleSaveThem(t *testing.T) {
	windows := "\ufeff" + strings.ReplaceAll(assets.UnitMod, "\n", " \r\n")
	powerShell, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(windows))) // the type is sound
	r := wide(t)
	r.Click("title.files")
	for _, data := range [][]byte{[]byte(windows), powerShell, []byte(assets.UnitMod)} {
		r.Click("files.import")
		r.pickFile("Striders.TOML", data)
		r.wantTexts("Strider", "A tall walker")
		r.Click("file.back")
	}
	if kept := r.env.Files.Items(); len(kept) != 1 || kept[0].Text != assets.UnitMod {
		t.Errorf("they are kept as %+v", kept)
	}
	r.Click("files.import")
	r.pickFile("notes.toml", []byte("hello"))
	r.wantTexts("notes.toml", "not a map, a mod or a mission")
}

func TestAFileIsRenamedHostedAndDeleted(t *testing.T) {
	r := wide(t)
	r.stock()
	r.Click("title.files", "files.0", "file.rename")
	r.Frame()
	r.Key(ebiten.KeyA, input.Ctrl)
	r.Type(`"Deep" 谷`)
	r.Click("rename.ok")
	r.Frame()
	r.Click("file.host", "file.play", "file.delete", "delete.back")
	r.expectAsked(`host "Deep" 谷 on `+testServer, `play "Deep" 谷`)
	r.Click("file.delete", "delete.confirm")
	if r.wantTexts("The maps that you make"); len(r.env.Files.Items()) != 3 {
		t.Error("a mod has gone too")
	}
}

func TestOwnFilesAreInThePickers(t *testing.T) {
	r := wide(t)
	r.stock()
	r.Click("title.skirmish", "skirmish.map", "maps.for.own", "maps.own0", "skirmish.options.rules", "skirmish.options.rules.mod2", "skirmish.start")
	if cost := r.plan.Rules.Kind("light_tank").Cost; r.plan.Map.Name != "My Valley" || cost != 400 {
		t.Errorf("the match is on %s, with tanks at %d", r.plan.Map.Name, cost)
	}
	r.showLobby(1)
	r.Click("lobby.map", "maps.for.own", "maps.own0", "lobby.options.rules", "lobby.options.rules.mod1")
	r.expectSent(wire.UploadParts(wire.FileMap, "My Valley", []byte(valley()))[0], wire.UploadParts(wire.FileRules, "Striders", []byte(assets.UnitMod))[0])
}

func TestASkirmishTakesUpTheLatestEditOfItsMod(t *testing.T) {
	r := wide(t)
	r.stock()
	r.Click("title.skirmish", "skirmish.options.rules", "skirmish.options.rules.mod2", "skirmish.back", "title.files", "files.tab.mod")
	r.wantTexts("Cheap Tanks")
	r.Click("files.2.edit", "text.area")
	r.Type("hp = 77")
	r.Click("text.back", "files.back", "title.skirmish")
	r.wantTexts("Cheap Tanks")
	if r.Click("skirmish.start"); r.plan.Rules.Kind("light_tank").HP != 77 {
		t.Error("the match has the mod as it was")
	}
}

func TestAGuestReadsAModInTheirLanguage(t *testing.T) {
	r := newRig(t, 1280, 900, i18n.Chinese)
	r.showLobby(3)
	r.bringFiles(valley(), assets.UnitMod)
	r.Click("lobby.own_rules")
	r.wantTexts("漫步者", "高大的步行机甲")
}

func TestALinkIsOpenedAsPeoplePasteIt(t *testing.T) {
	link := ws.FileLink{Server: testServer, ID: catalog.IDOf("")}
	r := wide(t)
	r.Click("title.files", "files.link")
	r.Frame()
	r.Type(" " + testServer + "/f/" + strings.ToUpper(link.ID.String()[:31]))
	r.Click("link.ok")
	r.wantTexts("not the link of a shared file")
	r.Click("link.text")
	r.Key(ebiten.KeyEnd, 0)
	r.Type(link.ID.String()[31:] + "/ ")
	r.Click("link.ok")
	r.expectAsked("open " + link.String())
}

func TestALineOfTheStandardRulesIsFoundAndChanged(t *testing.T) {
	r := newRig(t, 1280, 900, i18n.Chinese)
	r.Click("title.files", "files.tab.mod", "files.new", "new.price", "text.reference")
	r.Frame()
	r.Type("采矿车 HP")
	r.Click("reference.kind.harvester.hp")
	r.Frame()
	r.Type("0")
	r.wantTexts("采矿车", fmt.Sprintf("→ %d0", catalog.Standard().Kind("harvester").HP))
}

func TestAMissionIsWrittenAndListed(t *testing.T) {
	r := wide(t)
	r.Click("title.files", "files.tab.mission", "files.new", "new.raid")
	if r.wantTexts("For one player"); r.Has("text.warnings0") {
		t.Errorf("the template has warnings: %v", r.UI.Labels())
	}
	r.menu.Dropped(r.file(strings.Replace(assets.RaidMission, `dead = "plant"`, `dead = "plan"`, 1)), true)
	r.wantTexts("Line 34")
	r.Click("text.back")
	if r.wantTexts("The Raid", "Not ready to play"); r.Has("files.0.play") {
		t.Error("a draft can be played")
	}
	r.menu.Dropped(r.file(strings.Replace(assets.RaidMission, "[seat.you]", "rules = '''\n"+assets.PriceMod+"'''\n[seat.you]", 1)), true)
	r.wantTexts("Cross the river", "→ 400")
	r.Click("file.play")
	r.expectAsked("play The Raid")
}
