import json
import re

from pyramid_widget.site.builder.contents import gather


def test_the_sites_notebooks_link_to_and_name_only_files_that_it_has(tmp_path):
    contents = gather([], tmp_path)
    named = set()
    for notebook in contents.notebooks:
        cells = json.loads(contents.files[notebook])["cells"]
        prose = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
        links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
        named |= {(notebook, target) for target in links + re.findall(r"[\w-]+\.ipynb", prose)}
    assert ("play.ipynb", "2-rules.ipynb") in named
    assert [(notebook, target) for notebook, target in named if target not in contents.files] == []
