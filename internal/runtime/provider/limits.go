package provider

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

const (
	// defaultLimit exceeds the platform's own install limit of up to 30 minutes,
	// because a create that runs out of time is tainted.
	defaultLimit = 45 * time.Minute
	// defaultOutputPatience bounds the wait for outputs where no limit is configured.
	defaultOutputPatience = 5 * time.Minute
)

func configuredLimit(values attributes, operation string) time.Duration {
	text := cmp.Or(attributesOf(values["timeouts"]).text(operation), values.text("wait_timeout"))
	limit, _ := time.ParseDuration(text) // Validation has refused all but the empty text.
	return limit
}

// withLimit ends ctx when the operation's time is up.
func (r *request) withLimit(ctx context.Context, values attributes, operation string) (context.Context, context.CancelFunc) {
	var usual time.Duration
	if described := r.served.kind.Object; described != nil {
		usual, _ = time.ParseDuration(described.WaitTimeout) // Most kinds have none.
	}
	limit := cmp.Or(configuredLimit(values, operation), usual, defaultLimit)
	return context.WithTimeoutCause(ctx, limit,
		fmt.Errorf("timed out after %s (wait_timeout or timeouts.%s allows more)", limit, operation))
}
