package main

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// bar is one speed-up over a rebuild.
type bar struct {
	view, change, implementation string
	speedUp                      float64
}

var (
	charted = []string{noChange.name, oneRow.name, someRows.name, manyRows.name, updatedItems.name}
	colours = []string{"#1f6fb2", "#e09f3e"}
)

const (
	labelWidth, panelWidth, panelGap = 180, 170, 20
	top, rowHeight, barHeight        = 80, 38, 13
	lowestPower, highestPower        = -1, 5 // of ten, on the axis
)

// drawChart returns an SVG with a panel for each view, a row for each change, and a bar for each implementation.
func drawChart(bars []bar) string {
	var views, implementations []string
	var body strings.Builder
	text := func(x, y float64, attributes, content string) {
		fmt.Fprintf(&body, "<text x='%.0f' y='%.0f' %s>%s</text>\n", x, y, attributes, html.EscapeString(strings.ReplaceAll(content, "`", "")))
	}
	rect := func(x, y, width, height float64, fill string) {
		fmt.Fprintf(&body, "<rect x='%.1f' y='%.0f' width='%.1f' height='%.0f' fill='%s'/>\n", x, y, width, height, fill)
	}
	place := func(panel int, speedUp float64) float64 {
		share := (min(highestPower, max(lowestPower, math.Log10(speedUp))) - lowestPower) / (highestPower - lowestPower)
		return float64(labelWidth+panel*(panelWidth+panelGap)) + share*panelWidth
	}
	bottom := float64(top + len(charted)*rowHeight)

	text(10, 22, "font-size='15' font-weight='bold'", "How many times faster a refresh is than a rebuild (log scale)")
	for row, change := range charted {
		text(labelWidth-8, float64(top+row*rowHeight+barHeight+4), "text-anchor='end'", change)
	}
	for _, b := range bars {
		if !slices.Contains(views, b.view) {
			panel := len(views)
			views = append(views, b.view)
			text(place(panel, 1), top-12, "font-weight='bold'", "View "+b.view)
			for _, tick := range []int{1, 100, 10_000} {
				rect(place(panel, float64(tick)), top-6, 1, bottom-top+6, "#ddd")
				text(place(panel, float64(tick)), bottom+14, "text-anchor='middle' fill='#666'", thousands(tick)+"×")
			}
		}
		if !slices.Contains(implementations, b.implementation) {
			x := float64(10 + 190*len(implementations))
			rect(x, 34, barHeight, barHeight, colours[len(implementations)])
			text(x+18, 45, "", b.implementation)
			implementations = append(implementations, b.implementation)
		}
		if row := slices.Index(charted, b.change); row >= 0 {
			panel, series := slices.Index(views, b.view), slices.Index(implementations, b.implementation)
			from, to, y := place(panel, 1), place(panel, b.speedUp), float64(top+row*rowHeight+series*(barHeight+1))
			rect(min(from, to), y, math.Abs(to-from), barHeight, colours[series])
			text(max(from, to)+4, y+barHeight-2, "font-size='11'", figure(b.speedUp))
		}
	}
	return fmt.Sprintf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%.0f' font-family='sans-serif' font-size='12'>\n"+
		"<rect width='100%%' height='100%%' fill='white'/>\n%s</svg>\n", labelWidth+max(2, len(views))*(panelWidth+panelGap), bottom+26, body.String())
}
