package main

import (
	"context"
	"encoding/json"
	"fmt"
)

// showStored prints the server's own record of each resource in the state.
// A GET would not do, since the server adds defaults to its answers.
func (d demo) showStored(ctx context.Context) error {
	text, err := d.capture(ctx, "state", "pull")
	if err != nil {
		return err
	}
	var state struct {
		Resources []struct {
			Instances []struct {
				Attributes struct{ Namespace, Name string }
			}
		}
	}
	if err := json.Unmarshal(text, &state); err != nil {
		return fmt.Errorf("reading the state: %w", err)
	}
	for _, resource := range state.Resources {
		for _, instance := range resource.Instances {
			if err := d.showObject(instance.Attributes.Namespace, instance.Attributes.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d demo) showObject(namespace, name string) error {
	for _, chart := range d.server.Charts() {
		if values, found := d.server.Stored(chart.Kind, namespace, name); found {
			text, err := json.Marshal(values)
			if err != nil {
				return err
			}
			fmt.Printf("%s %s/%s\n  %s\n", chart.Kind, namespace, name, text)
			return nil
		}
	}
	return fmt.Errorf("%s/%s is in the state, but not on the server", namespace, name)
}
