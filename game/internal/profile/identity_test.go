package profile

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"ironstep/game/internal/kit/platform"
	"ironstep/net/wire"
)

const (
	sampleIdentity = `{"version":1,"seed":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="}`
	sampleCode     = "AAAQE-AYEAU-DAOCA-JBIFQ-YDIOB-4IBCE-QTCQK-RMFYY-DENBW-HA5DY-PWGDI"
)

func TestAKeyKeepsItsFormatAndTravelsByItsCode(t *testing.T) {
	home := NewIdentity(platform.Memory{identityKey: []byte(sampleIdentity)})
	if code := home.RecoveryCode(); code != sampleCode {
		t.Fatalf("the code is %s", code)
	}
	storage := platform.Memory{}
	phone := NewIdentity(storage)
	first := phone.Key()
	if err := phone.Recover(strings.Replace(sampleCode, "AYE", "AYF", 1)); !errors.Is(err, ErrBadCode) || !NewIdentity(storage).Key().Equal(first) {
		t.Errorf("a slip gives %v", err)
	}
	typed := " " + strings.NewReplacer("-", " ", "o", "0").Replace(strings.ToLower(sampleCode)) + "\r\n"
	if err := phone.Recover(typed); err != nil || !NewIdentity(storage).Key().Equal(home.Key()) {
		t.Errorf("%q gives %v", typed, err)
	}
	if former := NewIdentity(platform.Memory{identityKey: storage[formerIdentityKey]}); !former.Key().Equal(first) {
		t.Error("the key that was replaced is lost")
	}
}

func FuzzRecover(f *testing.F) {
	f.Add(sampleCode)
	f.Add("")
	f.Fuzz(func(t *testing.T, code string) {
		id := NewIdentity(platform.Memory{})
		before := id.Key()
		if err := id.Recover(code); (err == nil) == id.Key().Equal(before) {
			t.Errorf("%q gives %v", code, err)
		}
	})
}

func TestMutesKeepTheirFormatAndStayFew(t *testing.T) {
	storage := platform.Memory{mutesKey: []byte(`{"version":1,"players":[18446744073709551615,7]}`)}
	if err := SetMuted(storage, 7, false); err != nil || !slices.Equal(Muted(storage), []wire.PlayerID{1<<64 - 1}) {
		t.Errorf("%v are muted: %v", Muted(storage), err)
	}
	for player := range wire.PlayerID(keptMutes) {
		_ = SetMuted(storage, player, true) // a Memory takes everything
	}
	if muted := Muted(storage); len(muted) != keptMutes || muted[0] != 0 {
		t.Errorf("%d are muted, from %d", len(muted), muted[0])
	}
}
