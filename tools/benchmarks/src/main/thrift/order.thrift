namespace java org.apache.flink.reuse.bench.thrift

struct ThriftItem {
  1: string sku
  2: i32 quantity
  3: i64 cents
}

struct ThriftOrder {
  1: i64 id
  2: i32 account
  3: i32 quantity
  4: i64 cents
  5: string product
  6: string status
  7: list<ThriftItem> items
}
