/** A small file of each format, by its path. The tests of behaviour read them, and the fuzz garbles them. */
export const SAMPLES: Record<string, string> = {
  'site/index.html': `<link rel="stylesheet" href="css/site.css?v=2">
<script src="https://cdn.example.com/a.js"></script>
<!-- <img src="old.png"> -->
<main id="beds">
  <a href="/beds?page=2">Beds</a> <a href="#top">Top</a> <a href="about.html">About</a>
  <form name="plant" method="post" action="/beds/new">
    <input type="hidden" name="_method" value="put"><input id="depth">
  </form>
</main>
`,
  'templates/beds/show.html': `{% extends "base.html" %}
{% load static i18n %}
{# {% include "gone.html" %} #}
{% block page-body %}
  <a href="{% url 'beds:edit' pk=bed.pk %}">{% trans "Edit" %}</a>
  <form method="post" action="/beds/{{ bed.pk }}/water"></form>
  {{ bed.soil.depth|inches|default:"none" }} {{ forloop.counter }} {{ title }}
  {% if settings.SHOW_MAP %}{% bed_map bed %}{% endif %}
  {% comment %}{{ bed.hidden }}{% endcomment %}{% verbatim %}{{ raw.value }}{% endverbatim %}
  {% blocktrans trimmed %}
    Sown in {{ month }}
  {% endblocktrans %}
  <img src="{% static 'img/bed.png' %}">
{% endblock %}
`,
  'templates/forms.j2': `{% from "fields.j2" import label %}
{%- macro field(name, size=20) -%}
  {{ label(name) }} {{ _('Required') }} {{ url_for('static', filename='a.css') }} {{ config['MAX_BEDS'] }}
  {% include "rows/" ~ name %}
{%- endmacro %}
`,
  'templates/bed.html.twig': `{% embed 'card.html.twig' %}{{ 'bed.title'|trans }} {{ path('bed_show') }} {{ bed.area()|acres }}{% endembed %}
`,
  'views/beds/edit.blade.php': `@extends('layouts.app')
@section('title', __('beds.edit'))
@section('body')
  {{-- @include('gone') --}} @{{ notCode() }} mail@include.example
  <form method="POST" action="{{ url("/beds/{$bed->id}") }}">
    @method('PUT')
    @if(mayEdit($bed) && count($rows) > 0) {!! Str::limit($bed->soil->describe(), 9) !!} @endif
    @includeWhen($wet, 'parts.water', ['note' => trans($dry ? 'beds.dry' : 'beds.wet')])
    <x-forms.field :label="trans('beds.depth')" />
    <a href="{{ route('beds.index') }}">{{ config('app.name') }} {{ trans('beds.' . $kind) }}</a>
  </form>
  @verbatim {{ alsoNot() }} @endverbatim
  @php $tools = \\App\\Shed::tools(); // broken()
  @endphp
@stop
`,
  'web/bed.html': `{{define "bed"}}
  {{/* {{template "gone"}} */}}
  {{range .Rows}}{{ formatDepth .Soil.Depth | printf "%s" }}{{end}}
  {{template "footer.html" .}} {{ T "bed.title" }} {{ $row.Name }}
{{end}}
`,
  'views/bed.hbs': `{{!-- {{> gone}} --}}
{{#*inline "row"}}
  {{> parts/soil depth=bed.depth}} {{formatDate sown}} {{t "bed.title"}} {{name}}
{{/inline}}
{{#each rows as |row|}}{{{row.html}}}{{/each}}
{{#tools}}
{{/tools}}
`,
  'app/views/beds/_form.html.erb': `<%# render "gone" %>
<% content_for :sidebar do %>
  <% if @bed.watered? %><%= render partial: "beds/soil" %><% end %>
  <%= link_to t(".title"), edit_bed_path(@bed) %> <%= depth_label bed %> <%= bed %>
<% end %>
<%= Garden::Plot.count %> <%= ENV["GARDEN"] %> <%= render "rows/#{kind.name}" %>
`,
  'views/bed.ejs': `<%- include('parts/soil') %> <%= price(bed.seeds) %>
`,
  'Views/Beds/Edit.cshtml': `@model Garden.Bed
@{
    Layout = "_Layout";
}
@* @Gone() *@ mail@example.com
<a asp-action="Water">@Localizer["Water"] @Model.Soil.Describe()</a>
@section Scripts {
    <partial name="_Checks" /> <script src="~/js/bed.js"></script>
    @if (Shed.IsOpen()) { <p>It's open</p> }
}
`,
  'Pages/Counter.razor': `@inject Shed Tools
<button @onclick="Sow">Sow</button> <SoilMeter OnDry="Water" />
@code {
    private int rows = Plan.Rows();
    private void Sow()
    {
        Tools.Take("spade");
    }
}
`,
  'Views/Main.xaml': `<Window x:Class="Garden.Main" xmlns:local="clr-namespace:Garden.Controls">
  <ResourceDictionary Source="Themes/Green.xaml" />
  <!-- <Button Click="Gone" /> -->
  <Button x:Name="SowButton" Click="OnSow" IsChecked="True" Visibility="Collapsed"
          Content="{Binding Soil.Depth}" />
  <local:Meter ToolTip="{x:Static p:Resources.MeterTip}" />
</Window>
`,
  'src/Bed.vue': `<template>
  <!-- {{ $t("gone") }} -->
  <p :title="$t(wet ? 'bed.wet' : 'bed.dry')" v-t="'bed.label'">{{ $t("bed.rows", [$t('bed.row')]) }}</p>
  <i18n-t keypath="bed.help" /> {{ $t('bed.' + kind) }} {{ split('a') }}
</template>
<script>t('in.script')</script>
`,
  'db/schema.sql': `-- CREATE TABLE gone (id int);
CREATE TABLE IF NOT EXISTS public."beds" (
  id serial PRIMARY KEY,
  key text DEFAULT 'a;b',
  depth numeric(4, 1),
  CONSTRAINT positive CHECK (depth > 0)
);
VACUUM whatever this is;
CREATE UNIQUE INDEX beds_key ON beds (key);
CREATE OR REPLACE FUNCTION water(bed int) RETURNS void AS $$
BEGIN CREATE TABLE inner_one (a int); END;
$$ LANGUAGE plpgsql;
CREATE VIEW deep AS SELECT * FROM beds;
ALTER TABLE beds ADD COLUMN sown date, ADD CONSTRAINT c UNIQUE (sown), RENAME COLUMN key TO code;
COPY beds FROM stdin;
1\tit's
\\.
CREATE TRIGGER touch AFTER UPDATE ON beds BEGIN
  UPDATE beds SET depth = CASE WHEN 1 THEN 2 END;
END;
`,
  'db/mysql.sql': `INSERT INTO \`beds\` VALUES ('it\\'s; CREATE TABLE no (a int)');
CREATE TABLE \`rows\` (\`id\` int, KEY \`by_id\` (\`id\`), UNIQUE KEY (\`id\`)) ENGINE=InnoDB;
DELIMITER //
CREATE PROCEDURE sow(n int) BEGIN
  IF n THEN SELECT 1; END IF;
END //
DELIMITER ;
ALTER TABLE \`rows\` CHANGE \`id\` \`row_id\` int;
`,
  'db/server.sql': `CREATE TABLE [dbo].[Bed Rows] ([Id] INT)
GO
ALTER TABLE [Bed Rows] ADD Depth INT, Width INT
GO
`,
  'prisma/schema.prisma': `datasource db {
  url = env("DATABASE_URL")
}
/// A strip of soil.
model Bed {
  id    Int   @id
  rows  Row[] @relation(
    "rows")
  @@map("beds")
}
enum Soil {
  CLAY
}
`,
  'proto/bed.proto': `syntax = "proto3";
import "proto/soil.proto";
// A strip of soil.
message Bed {
  reserved 4;
  map<string, int32> rows = 1 [(rule) = { min: 1 }];
  oneof cover { string mulch = 2; }
  enum Soil { option allow_alias = true; CLAY = 0; }
}
service Garden {
  rpc Water(Bed) returns (stream Bed) {
    option (http) = { post: "/water" };
  }
}
`,
  'api/garden.graphql': `#import "./soil.graphql"
"A strip of soil."
type Bed implements Node {
  rows(first: Int): [Row!]!
}
extend type Query { bed(id: ID!): Bed }
enum Soil { CLAY }
query OneBed($id: ID!) {
  found: bed(id: $id) { ...Rows }
}
fragment Rows on Bed { rows }
`,
  'api/openapi.yaml': `openapi: 3.1.0
paths:
  /beds/{id}:
    parameters: []
    get:
      operationId: getBed
      summary: One bed
components:
  schemas:
    Bed:
      properties:
        rows:
          type: array
          items: { $ref: 'rows.yaml#/Row' }
`,
  'package.json': `{
  // The entry point.
  "main": "src/index.js",
  "scripts": {
    "test": "vitest run",
  },
  "files": ["dist"]
}
`,
  'config/application.yml': `mail:
  host: \${MAIL_HOST:localhost}
  handler-class: com.garden.Mailer
  note: |
    Two
    lines

empty:
`,
  'compose.yaml': `services:
  web:
    environment:
      - SOIL=clay
    ports: [
      "80" # the site
    ]
  db:
    environment:
      DB_NAME: $\${NOT_THIS}
`,
  'chart/templates/web.yaml': `{{- if .Values.enabled }}
kind: Service
metadata:
  name: {{ include "web.name" . }}
  labels:
    {{- toYaml .Values.labels | nindent 4 }}
{{- end }}
---
kind: Pod
metadata: { name: worker }
`,
  'pyproject.toml': `[project]
name = "garden"

[project.scripts]
garden = "garden.cli:main"
`,
  'setup.cfg': `[options.entry_points]
console_scripts =
    garden = garden.cli:main
; a comment
[flake8]
max-line-length: 99
`,
  'AndroidManifest.xml': `<?xml version="1.0"?>
<manifest package="com.garden">
  <application android:label="@string/app_name">
    <activity android:name=".Main" />
  </application>
</manifest>
`,
  'Web.config': `<configuration><appSettings>
  <add key="Rows" value="4" />
  <add key="Soil" value="clay" />
</appSettings></configuration>
`,
  'src/application.properties': `# a comment
garden.max-rows = \${ROWS:4}
garden.motto: dig \\
  deep=always
`,
  '.env.example': `# How deep to dig.
export DEPTH=30
# WIDTH=\${DEPTH}
# note = not a setting
MOTTO="dig
DEEP=always"
`,
  'locales/en/garden.json': `{
  "bed": {
    "row_one": "A row",
    "row_other": "Rows"
  }
}
`,
  'config/locales/de.yml': `de:
  beds:
    count:
      one: Ein Beet
      other: Beete
`,
  'locale/fr/LC_MESSAGES/django.po': `msgid ""
msgstr "Language: fr\\n"

#: beds.py:1
msgid "Dig "
"\\"deep\\""
msgstr "Creuser"

#~ msgid "Gone"
msgid "row"
msgid_plural "rows"
msgstr[0] "rang"
`,
  'lang/en/beds.php': `<?php
// 'gone' => 'x',
return [
    'edit' => 'Edit the ' . 'bed',
    'soil' => array('clay' => "Clay"),
];
`,
  'src/messages_pt_BR.properties': 'bed.title=Cantei\\u0072o\n',
  'res/values-de/strings.xml': `<resources>
  <string name="bed">Beet</string>
  <plurals name="rows"><item quantity="one">Reihe</item></plurals>
</resources>
`,
  'Strings.resx': `<root><data name="Bed"><value>Bed &amp; row</value></data><data name="Icon" type="Bitmap" /></root>\n`,
  'fr.lproj/Localizable.strings': `/* A title */\n"bed.title" = "Planche";\n`,
  'l10n/app_en.arb': `{ "@@locale": "en", "bed": "Bed", "@bed": { "description": "A title" } }\n`,
  'translations/messages.fr.xlf': `<xliff><file target-language="fr"><body>
<trans-unit id="1"><source>bed.title</source><target>Planche</target></trans-unit>
</body></file></xliff>
`,
  'docs/guide.md': `---
title: Guide
---
# The \`garden\` [guide](../README.md#top)

\`\`\`sh
# not a heading [nor](a-link.md)
\`\`\`

## Beds ##
See ![a bed](img/bed.png "Bed"), [the web](https://example.com) and \`[code](no.md)\`.
<!--
# hidden
-->

Soil
----
[ref]: ./soil.md

# Tools
`,
  'styles/bed.scss': `@use "sass:math";
@use "colours" with ($green: "dark");
$depth: 4px; // a comment
@mixin soil($kind) {
  $inner: 1;
  background: url("../img/soil.png");
}
.bed {
  --rows: 3;
  &:hover { @include soil(clay); }
}
`,
  'styles/bed.less': `@import (reference) "base";
@depth: 4px;
.rounded(@r) { border-radius: @r; }
.bed-@{kind} {
  .rounded(4px);
}
`,
  Dockerfile: `ARG NODE=20
FROM --platform=linux/amd64 node:\${NODE} AS build
COPY --chown=1 package.json src/ ./
RUN <<EOF
FROM is not a stage here
EOF

FROM alpine
ENV PORT=80 \\
  # a comment
  MOTTO="dig deep=1"
ENV SOIL heavy clay
COPY --from=build /app /app
COPY ["run.sh", "/"]
`,
}
