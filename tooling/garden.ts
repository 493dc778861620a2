/** A small application with every layer: models, handlers, templates, settings, a schema, messages and a client. */
export const GARDEN = {
  'garden/__init__.py': '',
  'garden/models.py':
    'class Bed:\n    soil_depth = 0\n\n    def dig(self):\n        self.soil_depth += 1\n\n    def water_level(self):\n        return self.soil_depth\n\n    def never_shown(self):\n        pass\n',
  'garden/views.py':
    'import os\nfrom garden.models import Bed\n\ndef show_bed(request):\n    return page("beds/show.html", Bed())\n\ndef list_beds(request):\n    limit = os.environ["BED_LIMIT"]\n    raise ValueError("bed %s is too dry to plant" % limit)\n',
  'garden/middleware.py': 'class Frost:\n    pass\n',
  'garden/settings.py': 'MIDDLEWARE = ["garden.middleware.Frost"]\nSECRET_KEY = "hunter2-in-code"\n',
  'garden/templatetags/units.py':
    'def in_inches(depth):\n    return depth\n\ndef in_cubits(depth):\n    return depth\n',
  'templates/base.html': '<html>{% block body %}{% endblock %}</html>\n',
  'templates/beds/show.html':
    '{% extends "base.html" %}\n{% block body %}\n{% include "beds/row.html" %}\n{% endblock %}\n',
  'templates/beds/row.html':
    '{% load units %}\n<td class="soil-depth">{{ bed.soil_depth|in_inches }} {{ bed.water_level }}</td>\n',
  'web/form.ts': "export function label(bed) {\n  return t('bed.too_dry') + bed.soilDepth\n}\n",
  'web/locales/en.json':
    '{\n  "bed": {\n    "too_dry": "This bed needs water first"\n  },\n  "password": "Password"\n}\n',
  'web/locales/de.json': '{\n  "bed": {\n    "too_dry": "Erst giessen"\n  }\n}\n',
  'db/schema.sql': 'CREATE TABLE beds (\n  id integer,\n  soil_depth integer\n);\n',
  '.env.example': 'BED_LIMIT=12\nDB_PASSWORD=hunter2-in-env\nSOIL_DEPTH=3\n',
  'README.md': '# Garden\n\n## Bed\n\nEach bed has a soil_depth.\n',
  NOTES: 'Mulch in spring.\n',
}

export const asFiles = (files) => Object.entries(files).map(([path, text]) => ({ path, text }))
