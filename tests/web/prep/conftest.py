import pytest


class PrepClient:
    """Calls the routes under /api/prep/ with a seat's client."""

    def __init__(self, client):
        self.client = client

    def tell(self, path, **body):
        return self.client.tell(f"/api/prep/{path}", **body)

    def refused(self, path, **body):
        return self.client.refused(path=f"/api/prep/{path}", **body)

    def read(self, path, **params):
        return self.client.read(f"/api/prep/{path}", **params)

    def download(self, path, **params):
        reply = self.client.get(f"/api/prep/{path}", params=params)
        assert reply.status_code == 200, reply.text
        return reply

    def upload(self, path, name, content):
        return self.client.post(f"/api/prep/{path}", params={"name": name}, content=content).json()

    def scenes(self):
        return [scene["name"] for scene in self.read("scenes")["scenes"]]

    def undo(self):
        self.tell("undo", serial=self.read("scenes")["last"]["serial"])


@pytest.fixture
def prep(web_table):
    return PrepClient(web_table.designer)


@pytest.fixture
def prep_for():
    return PrepClient
