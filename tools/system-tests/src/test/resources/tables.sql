CREATE TABLE numbers (id INT) WITH (
  'connector' = 'datagen',
  'fields.id.kind' = 'sequence',
  'fields.id.start' = '1',
  'fields.id.end' = '500');

CREATE TABLE pairs (low STRING, high STRING) WITH (
  'connector' = 'filesystem',
  'format' = 'csv',
  'path' = 'given by each statement');

CREATE VIEW named AS SELECT id, 'n' || CAST(id AS STRING) AS name FROM numbers;

-- The join keeps the rows that it reads from the network in heap state.
CREATE VIEW joined AS
  SELECT a.name AS low, b.name AS high FROM named a JOIN named b ON a.id = 501 - b.id;
