package worldcheck

import (
	"context"
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/route"
)

// checkRoutes applies the rule cut_off. What it finds is always new.
func (k *checker) checkRoutes(ctx context.Context, s scope, noRoutes func(error)) error {
	if len(s.changed)+len(s.withScenery) == 0 {
		return nil
	}
	for _, w := range []*world{k.old, k.now} {
		if err := route.Require(w.cache); err != nil {
			noRoutes(err)
			return nil
		}
	}
	before, after := route.NewRouter(k.old.cache, k.old.library), route.NewRouter(k.now.cache, k.now.library)
	losses, err := route.Losses(ctx, before, after, s.changed)
	if err != nil {
		return err
	}
	k.addLosses(losses, "")
	losses, err = route.SceneryLosses(ctx, before, after, s.withScenery)
	k.addLosses(losses, ": scenery is in the way")
	return err
}

func (k *checker) addLosses(losses []route.Loss, reason string) {
	for _, loss := range losses {
		f := Finding{Severity: Error, Rule: CutOff, ID: space.ID(loss.At.Cell), Place: loss.At, Message: describeLoss(loss) + reason}
		if len(loss.Rooms) > 0 {
			f.ID = space.ID(loss.Rooms[0])
		}
		k.findings = append(k.findings, f)
	}
}

func describeLoss(loss route.Loss) string {
	var parts []string
	if loss.Regions > 1 {
		parts = append(parts, fmt.Sprintf("%d stretches of land", loss.Regions))
	} else if loss.Regions == 1 {
		parts = append(parts, "a stretch of land")
	}
	if len(loss.Rooms) > 0 {
		parts = append(parts, fmt.Sprintf("%s (%s)", plural.Count(len(loss.Rooms), "room"), listRooms(loss.Rooms)))
	}
	if loss.ByJump {
		return strings.Join(parts, " and ") + " can now be reached only by a jump"
	}
	return strings.Join(parts, " and ") + " can no longer be reached"
}

func listRooms(rooms []space.CellID) string {
	const maxListed = 12
	var names []string
	for _, id := range rooms[:min(len(rooms), maxListed)] {
		names = append(names, id.String())
	}
	if len(rooms) > maxListed {
		names = append(names, "and more")
	}
	return strings.Join(names, ", ")
}
