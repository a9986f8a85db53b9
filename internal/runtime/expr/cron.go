package expr

import (
	"strings"
	"time"
	_ "time/tzdata" // A schedule may name a zone that this computer does not know.

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"github.com/robfig/cron/v3"
)

// lookBack is how long ago the platform starts its search for a due run. An
// interval counts from there each time, so a longer one is never due.
const lookBack = 5 * time.Minute

// cronFault says why a schedule would never fire on time, or gives "".
func cronFault(value ref.Val) ref.Val {
	text := string(value.(types.String))
	if strings.Contains(text, "TZ=") && !strings.Contains(text, " ") {
		// The parser panics on this.
		return types.String("a time zone needs a schedule after it")
	}
	schedule, err := cron.ParseStandard(text)
	if err != nil {
		return types.String(err.Error())
	}
	if interval, ok := schedule.(cron.ConstantDelaySchedule); ok && interval.Delay > lookBack {
		return types.String("the platform never reaches an interval above five minutes")
	}
	// The parser looks five years ahead, which from here include a leap day.
	if schedule.Next(time.Unix(0, 0)).IsZero() {
		return types.String("no date matches it")
	}
	return types.String("")
}
