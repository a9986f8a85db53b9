package spec

import "testing"

func TestImportableLeavesOutWhatHoldsASecret(t *testing.T) {
	fields := &Field{Type: TypeObject, Fields: []*Field{
		{Key: "free", Type: TypeJSON},
		{Key: "token", Type: TypeString},
		{Key: "password", Type: TypeString, Sensitive: true},
		{Key: "source", Type: TypeObject, Fields: []*Field{
			{Key: "http", Type: TypeObject, Fields: []*Field{{Key: "url", Type: TypeString, Required: true}}},
			{Key: "mirror", Type: TypeString},
		}},
	}}
	for _, test := range []struct{ live, writeOnly, rest, omitted string }{
		{`{"free":{"a":1,"password":918273645}}`, "", `{}`, `[["free"]]`},
		{`{"free":{"env":[{"name":"DB_PASSWORD","value":"x"}]}}`, "", `{}`, `[["free"]]`},
		{`{"free":{"db":"postgres://app:pw@db/x"}}`, "", `{}`, `[["free"]]`},
		{`{"free":{"db":"host=db password=pw"}}`, "", `{}`, `[["free"]]`},
		{`{"free":["-----BEGIN EC PRIVATE KEY-----\nx"]}`, "", `{}`, `[["free"]]`},
		{`{"other":{"a":1,"env":[{"name":"API_TOKEN","value":"x"}]}}`, "", `{"other":{"a":1}}`, `[["other","env"]]`},
		{`{"source":{"http":{"url":"https://u:p@h/i"},"mirror":"m"}}`, "", `{"source":{"mirror":"m"}}`, `[["source","http"]]`},
		{`{"source":{"mirror":"m"},"token":"t"}`, "mirror", `{"source":{},"token":"t"}`, `[["source","mirror"]]`},
		// Each of these only resembles a secret, or is one that the attribute's own mark covers.
		{`{"free":{"maxTokens":4096,"password":"","secretName":"s","url":"https://h:8443/a@b"}}`, "mirror", "", "null"},
		{`{"free":[{"name":"DB_HOST","value":"db"},{"name":"DB_PASSWORD","valueFrom":{"key":"password"}}]}`, "", "", "null"},
		{`{"free":"-----BEGIN CERTIFICATE-----","password":"https://u:p@h","token":"t"}`, "", "", "null"},
	} {
		var writeOnly []Path
		if test.writeOnly != "" {
			writeOnly = []Path{{"source", test.writeOnly}}
		}
		if test.rest == "" {
			test.rest = test.live
		}
		live := literal(test.live).(Object)
		rest, omitted := fields.Importable(live, writeOnly)
		if Encode(rest) != test.rest || Encode(omitted) != test.omitted || Encode(live) != test.live {
			t.Errorf("%s gives %s without %s, want %s without %s", test.live, Encode(rest), Encode(omitted), test.rest, test.omitted)
		}
	}
}
