package kube

import "github.com/go-json-experiment/json"

// item is one object of a list.
type item struct {
	Metadata struct{ Name string }
	// text is part of the reply and no copy, since a list of Secrets can be tens of megabytes.
	text []byte
}

// UnmarshalJSON keeps its argument. [json.Unmarshal] passes a part of its input, and nothing changes a reply.
func (i *item) UnmarshalJSON(text []byte) error {
	type withoutMethods item
	i.text = text
	return json.Unmarshal(text, (*withoutMethods)(i), lenient)
}

// splitList finds the items of a LIST's reply.
func splitList(reply []byte) ([]item, error) {
	list, err := decode[*struct{ Items []item }](reply)
	if err != nil || list == nil {
		return nil, errUnreadable
	}
	return list.Items, nil
}
