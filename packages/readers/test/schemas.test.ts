import { expect, test } from 'vitest'
import { read, show } from './reading.js'

test('SQL gives what is created and added, and passes over the rest', async () => {
  expect(await show('db/schema.sql')).toMatchInlineSnapshot(`
    "sql
    2-7 table beds | CREATE TABLE IF NOT EXISTS public."beds"
      3-3 column id | id serial PRIMARY KEY
      4-4 column key | key text DEFAULT 'a;b'
      5-5 column depth | depth numeric(4, 1)
    9-9 index beds_key | CREATE UNIQUE INDEX beds_key ON beds (key)
    10-12 function water | CREATE OR REPLACE FUNCTION water(bed int)
    13-13 view deep | CREATE VIEW deep
    14-14 table beds | ALTER TABLE beds
      14-14 column sown | sown date
      14-14 column code | RENAME COLUMN key TO code
    18-20 trigger touch | CREATE TRIGGER touch AFTER UPDATE ON beds"
  `)
})

test('SQL is read in the dialects of MySQL and SQL Server', async () => {
  expect(await show('db/mysql.sql')).toMatchInlineSnapshot(`
    "sql
    2-2 table rows | CREATE TABLE \`rows\`
      2-2 column id | \`id\` int
      2-2 index by_id | KEY \`by_id\` (\`id\`)
    4-6 procedure sow | CREATE PROCEDURE sow(n int)
    8-8 table rows | ALTER TABLE \`rows\`
      8-8 column row_id | \`row_id\` int"
  `)
  expect(await show('db/server.sql')).toMatchInlineSnapshot(`
    "sql
    1-1 table Bed Rows | CREATE TABLE [dbo].[Bed Rows]
      1-1 column Id | [Id] INT
    3-3 table Bed Rows | ALTER TABLE [Bed Rows]
      3-3 column Depth | Depth INT
      3-3 column Width | Width INT"
  `)
})

test('Prisma has models, fields and settings', async () => {
  expect(await show('prisma/schema.prisma')).toMatchInlineSnapshot(`
    "prisma
    1-3 datasource db | datasource db
      2-2 key url | url = env("DATABASE_URL")
    5-10 model Bed | model Bed
      6-6 field id | id Int @id
      7-8 field rows | rows Row[] @relation( "rows")
    11-13 enum Soil | enum Soil
      12-12 value CLAY
    2 uses setting DATABASE_URL"
  `)
})

test('protobuf defines each method of a service', async () => {
  expect(await show('proto/bed.proto')).toMatchInlineSnapshot(`
    "protobuf
    4-9 message Bed | message Bed
      6-6 field rows | map<string, int32> rows = 1
      7-7 oneof cover | oneof cover
        7-7 field mulch | string mulch = 2
      8-8 enum Soil | enum Soil
        8-8 value CLAY | CLAY = 0
    10-14 service Garden | service Garden
      11-13 rpc Water | rpc Water(Bed) returns (stream Bed)
    11 defines rpc Garden.Water, route POST /water
    2 uses path proto/soil.proto"
  `)
})

test('GraphQL defines root fields, and operations use them', async () => {
  expect(await show('api/garden.graphql')).toMatchInlineSnapshot(`
    "graphql
    3-5 type Bed | type Bed implements Node
      4-4 field rows | rows(first: Int): [Row!]!
    6-6 type Query | extend type Query
      6-6 field bed | bed(id: ID!): Bed
    7-7 enum Soil | enum Soil
      7-7 value CLAY
    8-10 query OneBed | query OneBed($id: ID!)
    11-11 fragment Rows | fragment Rows on Bed
    6 defines rpc Query.bed
    1 uses path ./soil.graphql
    9 uses rpc Query.bed"
  `)
})

test('OpenAPI has operations and schemas', async () => {
  expect(await show('api/openapi.yaml')).toMatchInlineSnapshot(`
    "openapi
    5-7 operation GET /beds/{id} | GET /beds/{id} getBed
    10-14 schema Bed | schema Bed
      12-14 property rows | rows: Row[]
    14 uses path rows.yaml"
  `)
})

test.each(['prisma/schema.prisma', 'proto/bed.proto', 'api/garden.graphql'])('%s documents its types', async (path) => {
  expect((await read(path)).symbols.find(({ name }) => name === 'Bed').doc).toBe('A strip of soil.')
})

test('a dump of rows is generated, and keeps its tables', async () => {
  const text = `CREATE TABLE beds (id int);\n${"INSERT INTO beds VALUES (1, 'clay');\n".repeat(1000)}`
  expect(await read('dump.sql', text)).toMatchObject({ role: 'generated', symbols: [{ name: 'beds' }, { name: 'id' }] })
})
