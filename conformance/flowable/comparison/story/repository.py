"""Deployments and definitions."""

import io
import zipfile
from pathlib import Path

from ..client import Upload
from ..pair import Pair

DEPLOYMENTS, DEFINITIONS = "/repository/deployments", "/repository/process-definitions"
MODELS = Path(__file__).parents[2] / "models"


def deploy(api: Pair) -> None:
    leave = Upload("leave.bpmn20.xml", (MODELS / "leave.bpmn20.xml").read_bytes())
    api(f"POST {DEPLOYMENTS}", leave)
    api(f"POST {DEPLOYMENTS}?deploymentName=Second", leave)
    api(f"POST {DEPLOYMENTS}", Upload(leave.name, leave.content, {"tenantId": "acme"}))
    shop = api(f"POST {DEPLOYMENTS}", _archive())["id"]
    api(f"POST {DEPLOYMENTS}", Upload("notes.txt", b"no process"), status=400)
    api(f"POST {DEPLOYMENTS}", Upload("broken.bpmn", b"<definitions"), status=500, ours=400)

    api.lists(DEPLOYMENTS, "", "name=leave", "nameLike=S%", "tenantId=acme", "tenantIdLike=a%")
    api.lists(DEPLOYMENTS, "withoutTenantId=true&sort=name", "sort=deployTime&order=desc")
    api.lists(DEPLOYMENTS, "category=none", "categoryNotEquals=none", f"parentDeploymentId={shop}")
    for paging in "start=1&size=2", "start=9", "size=0", "size=-1&start=-1":
        api(f"GET {DEPLOYMENTS}?sort=deployTime&{paging}")
    api(f"GET {DEPLOYMENTS}?sort=colour", status=400)
    api(f"GET {DEPLOYMENTS}?order=sideways", status=400)
    for part in "", "/resources", "/resources/notes.txt", "/resourcedata/notes.txt":
        api(f"GET {DEPLOYMENTS}/{shop}{part}")
    api(f"GET {DEPLOYMENTS}/{shop}/resourcedata/none.txt", status=404)
    api(f"GET {DEPLOYMENTS}/unknown", status=404)

    api.lists(DEFINITIONS, "", "key=leave", "keyLike=%er", "latest=true", "version=2", "name=Order")
    api.lists(
        DEFINITIONS, "nameLike=%请假", "nameLikeIgnoreCase=b%", "category=shop", "suspended=false"
    )
    api.lists(DEFINITIONS, "categoryLike=o%", "categoryNotEquals=shop", "resourceNameLike=%.xml")
    api.lists(DEFINITIONS, f"deploymentId={shop}&sort=key&order=desc", "tenantId=acme")
    api.lists(DEFINITIONS, "startableByUser=omar", "startableByUser=nobody")
    _edit_definition(api, api.first(f"{DEFINITIONS}?key=leave&version=2")["id"])


def _edit_definition(api: Pair, id: str) -> None:
    definition = f"{DEFINITIONS}/{id}"
    api(f"GET {definition}")
    api(f"GET {definition}/resourcedata")
    api(f"GET /form/form-data?processDefinitionId={id}")
    api(f"GET {DEFINITIONS}/leave:9:9", status=404)
    api(f"PUT {definition}", {"category": "people"})
    api(f"GET {DEFINITIONS}?category=people")
    api(f"PUT {definition}", {"category": "office"})
    api(f"PUT {definition}", {"action": "suspend"})
    api(f"PUT {definition}", {"action": "suspend"}, status=409)
    api(f"GET {DEFINITIONS}?suspended=true")
    api("POST /runtime/process-instances", {"processDefinitionId": id}, status=500, ours=409)
    api(f"PUT {definition}", {"action": "activate"})
    api(f"PUT {definition}", {"action": "dance"}, status=400)
    api(f"POST {definition}/identitylinks", {"user": "li"})
    api(f"GET {definition}/identitylinks")
    api(f"GET {definition}/identitylinks/users/li")
    api(f"DELETE {definition}/identitylinks/users/li")
    api(f"DELETE {definition}/identitylinks/users/li", status=404)


def retire(api: Pair) -> None:
    deployments = api(f"GET {DEPLOYMENTS}?sort=deployTime&order=desc")["data"]
    api(f"DELETE {DEPLOYMENTS}/{deployments[1]['id']}", status=500, ours=409)
    for deployment in deployments:
        api(f"DELETE {DEPLOYMENTS}/{deployment['id']}?cascade=true")
    api(f"DELETE {DEPLOYMENTS}/{deployments[0]['id']}", status=404)
    for emptied in DEPLOYMENTS, DEFINITIONS, "/history/historic-process-instances":
        api(f"GET {emptied}")


def _archive() -> Upload:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.write(MODELS / "waits.bpmn", "waits.bpmn")
        archive.writestr("notes.txt", "备注")
    return Upload("shop.v1.bar", content.getvalue())
