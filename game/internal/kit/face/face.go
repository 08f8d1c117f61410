// Package face draws a person's portrait from a few plain words, such as "woman old bun grey glasses meridian".
// It imports nothing of ours, and needs no screen.
package face

import (
	"fmt"
	"slices"
	"strings"
)

// trait is one thing that the words decide. Of several words for one trait the last counts.
type trait int

const (
	sex trait = iota
	age
	skin
	jaw
	hair
	hairColour
	beard
	hat
	eyewear
	mark
	radio
	mood
	coat
	traits
)

// vocabulary returns each trait's words. The first is its default, and an empty one cannot be written.
func vocabulary() [traits][]string {
	return [traits][]string{
		sex:        {"man", "woman"},
		age:        {"", "young", "old"},
		skin:       {"fair", "pale", "tan", "olive", "brown", "dark"},
		jaw:        {"oval", "square", "round", "narrow"},
		hair:       {"crop", "bald", "parted", "swept", "spiky", "curls", "bob", "long", "bun", "braid"},
		hairColour: {"black", "chestnut", "ginger", "blond", "grey", "white"},
		beard:      {"", "stubble", "moustache", "goatee", "beard"},
		hat:        {"", "cap", "beret", "helmet", "hardhat", "beanie"},
		eyewear:    {"", "glasses", "shades", "goggles", "eyepatch"},
		mark:       {"", "scar", "freckles", "earring"},
		radio:      {"", "headset"},
		mood:       {"calm", "smile", "smirk", "stern", "worried", "shout"},
		coat:       {"civilian", "meridian", "foundry", "suit"},
	}
}

// Face is a word for each trait.
type Face struct{ words [traits]string }

// Parse reads words in any case and order, with spaces or commas between them. With an error, which names
// the first unknown word, the face is that of the other words.
func Parse(text string) (f Face, err error) {
	known := vocabulary()
	for t, words := range known {
		f.words[t] = words[0]
	}
	for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(text, ",", " "))) {
		t := slices.IndexFunc(known[:], func(words []string) bool { return slices.Contains(words, word) })
		if t >= 0 {
			f.words[t] = word
		} else if err == nil {
			err = fmt.Errorf("a portrait has no word %.30q; it has %s", word, strings.Join(Words(), ", "))
		}
	}
	return f, err
}

// Words returns all that Parse knows, trait by trait.
func Words() []string {
	known := vocabulary()
	return slices.DeleteFunc(slices.Concat(known[:]...), func(word string) bool { return word == "" })
}
