jobmanager.bind-host: 127.0.0.1
jobmanager.rpc.address: 127.0.0.1
taskmanager.bind-host: 127.0.0.1
taskmanager.host: 127.0.0.1
rest.address: 127.0.0.1
rest.bind-address: 127.0.0.1

jobmanager.memory.process.size: 1g
taskmanager.memory.process.size: 1500m
taskmanager.numberOfTaskSlots: 10
taskmanager.load-balance.mode: SLOTS
# Small buffers, so that many records span two.
taskmanager.memory.segment-size: 4kb

# A stalled machine is no failure. A dead process is noticed by its refused connections.
client.timeout: 5 min
heartbeat.interval: 1000
heartbeat.timeout: 300000
pekko.ask.timeout: 5 min
pekko.lookup.timeout: 5 min
pekko.tcp.timeout: 5 min
slot.idle.timeout: 300000

cluster.registration.error-delay: 1000
web.refresh-interval: 200
