"""Users, groups and members."""

from ..pair import Pair

USERS, GROUPS = "/identity/users", "/identity/groups"


def enrol(api: Pair) -> None:
    api("GET /management/engine")
    mei = {"id": "mei", "firstName": "小梅", "lastName": "Li", "email": "mei@example.com"}
    api(f"POST {USERS}", mei | {"password": "a long enough password"})
    api(f"POST {USERS}", {"id": "omar", "displayName": "Omar", "email": "omar@example.org"})
    api(f"POST {USERS}", mei, status=409)
    api(f"POST {USERS}", {"firstName": "Nobody"}, status=400)
    api(f"PUT {USERS}/mei", {"lastName": None, "displayName": "Mei"})
    api(f"GET {USERS}/mei")
    api(f"GET {USERS}/nobody", status=404)

    api(f"POST {GROUPS}", {"id": "hr", "name": "People", "type": "assignment"})
    api(f"POST {GROUPS}", {"id": "staff", "name": "All"})
    api(f"POST {GROUPS}", {"id": "hr"}, status=409)
    api(f"PUT {GROUPS}/staff", {"type": "security-role"})
    api(f"GET {GROUPS}/staff")
    for group, user in ("hr", "mei"), ("staff", "mei"), ("staff", "omar"):
        api(f"POST {GROUPS}/{group}/members", {"userId": user})
    api(f"POST {GROUPS}/hr/members", {"userId": "mei"}, status=409)

    api.lists(USERS, "", "id=omar", "emailLike=%.com", "firstName=小梅", "memberOfGroup=hr")
    api.lists(USERS, "displayNameLike=O_a%", "sort=email&order=desc")
    api.lists(GROUPS, "sort=name", "nameLike=P%", "type=assignment", "member=omar", "id=hr")


def dismiss(api: Pair) -> None:
    api(f"DELETE {GROUPS}/hr/members/mei")
    api(f"DELETE {GROUPS}/hr/members/mei", status=404)
    api(f"DELETE {GROUPS}/staff")
    api(f"GET {GROUPS}?member=omar")
    api(f"DELETE {GROUPS}/hr")
    for user in "mei", "omar":
        api(f"DELETE {USERS}/{user}")
    api(f"DELETE {USERS}/mei", status=404)
    api(f"GET {USERS}")
