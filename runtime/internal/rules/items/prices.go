package items

import (
	"fmt"
	"math"

	"github.com/derethkit/derethkit/formats/wire"
)

// Trade notes have the same rates at every vendor.
const noteSellRate, noteBuyRate = 1.15, 1

// maxPrice keeps an absurd rate from overflowing.
const maxPrice = math.MaxInt32

// scale multiplies in float32, as ACE does.
func scale(rate float32, value int) float64 { return float64(float32(rate * float32(value))) }

func price(rounded float64) int {
	if rounded >= 1 {
		return int(min(rounded, maxPrice))
	}
	return 1
}

// Cost returns what a vendor charges for an amount of its goods. It rounds for each stack that it hands over.
func Cost(sellRate float32, w *wire.WeenieDesc, amount int) int {
	if w.Type == wire.ItemPromissoryNote {
		sellRate = noteSellRate
	}
	ofStack := func(size int) int64 {
		return int64(price(math.Ceil(scale(sellRate, Share(w, int(w.Value), size)) - 0.1)))
	}
	full := max(int(w.MaxStackSize), Stack(w))
	total := int64(amount/full) * ofStack(full)
	if amount%full != 0 {
		total += ofStack(amount % full)
	}
	return int(min(total, maxPrice))
}

// Payout returns what a vendor pays for an amount of one stack.
func Payout(buyRate float32, w *wire.WeenieDesc, amount int) int {
	if w.Type == wire.ItemPromissoryNote {
		buyRate = noteBuyRate
	}
	return price(math.Floor(scale(buyRate, Share(w, int(w.Value), amount)) + 0.1))
}

// CheckSale returns why a vendor does not buy an item, or nil.
func CheckSale(shop *wire.ApproachVendor, w *wire.WeenieDesc) error {
	each := int64(Share(w, int(w.Value), 1))
	switch {
	case shop.Buys&w.Type == 0:
		return fmt.Errorf("this vendor does not buy the likes of %s", w.Name)
	case w.Flags&wire.DescriptionRetained != 0:
		return fmt.Errorf("%s is retained, and cannot be sold", w.Name)
	case w.Value == 0:
		return fmt.Errorf("%s has no value, and cannot be sold", w.Name)
	case each < int64(shop.MinValue):
		return fmt.Errorf("%s is too cheap for this vendor", w.Name)
	case shop.MaxValue >= 0 && each > int64(shop.MaxValue) && w.Type != wire.ItemPromissoryNote:
		return fmt.Errorf("%s is too valuable for this vendor", w.Name)
	}
	return nil
}
