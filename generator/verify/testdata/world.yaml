name: demo
namespace: tenant-test
values: {_namespace: {host: example.org}}
kinds:
  Widget:
    finds: {Frame: {ready: true}}
    inner: {engine: packages/system/engine}
