// Package toolkit is an immediate-mode interface: windows and widgets in, a draw list out. It knows no GL and no game.
//
// Each frame, the program gives [UI.Frame] the input and a function that describes the whole interface:
//
//	out := ui.Frame(input, func() {
//		ui.Window(toolkit.Window{Name: "Vendor", Open: &open, W: 300}, func() {
//			ui.Label("A loaf of bread")
//			if ui.Button("Buy").Clicked {
//				buy()
//			}
//		})
//	})
//
// The function may run several times in one frame: once for each click or key, so that none is lost, and again until
// the layout has settled. A widget reports each action in exactly one run. So act only on what a widget reports, and
// advance clocks and counters outside the function.
//
// A window that the user leaves alone need not be built in every frame: see [Window]'s Lazy and Revision.
//
// Lengths are in points, which are pixels at a scale of 1. A widget is known by its window, the scopes around it and its
// name or label. Equal names are told apart by their order. Text is always drawn as given, and never read as markup.
//
// A UI belongs to one goroutine. Package uitest drives one without a display.
package toolkit
