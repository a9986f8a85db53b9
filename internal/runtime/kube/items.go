package kube

import (
	"bytes"
	"encoding/json"
)

// item is one object of a list.
type item struct {
	Metadata struct{ Name string }
	// text is part of the reply and no copy, since a list of Secrets can be tens of megabytes.
	text []byte
}

// splitList finds the items of a LIST's reply.
func splitList(reply []byte) (items []item, err error) {
	decoder := json.NewDecoder(bytes.NewReader(reply))
	next := func() json.Token {
		token, failure := decoder.Token()
		if failure != nil {
			return failure
		}
		return token
	}
	if next() != json.Delim('{') {
		return nil, errUnreadable
	}
	for decoder.More() {
		if next() != "items" {
			if decoder.Decode(new(json.RawMessage)) != nil {
				return nil, errUnreadable
			}
			continue
		}
		opening := next()
		if opening == nil {
			continue
		}
		for opening == json.Delim('[') && decoder.More() {
			var found item
			start := decoder.InputOffset()
			if decoder.Decode(&found) != nil {
				return nil, errUnreadable
			}
			found.text = bytes.TrimLeft(reply[start:decoder.InputOffset()], ", \t\r\n")
			items = append(items, found)
		}
		if next() != json.Delim(']') {
			return nil, errUnreadable
		}
	}
	if next() != json.Delim('}') {
		return nil, errUnreadable
	}
	return items, nil
}
