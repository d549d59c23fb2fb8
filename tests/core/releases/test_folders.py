import pytest

from core.releases.folders import join_train, release_folder, release_folders


def make(folder, names):
    folder.mkdir(parents=True)
    for name in names.split():
        (folder / f"{name}.conllu").write_text(name + "\n")
    return folder


@pytest.mark.parametrize(
    ("folder", "names", "roles"),
    [
        ("UD_X-Y", "x_y-ud-test", ["test"]),
        ("UD_X-Y", "x_y-ud-dev x_y-ud-train parsed-x_y-ud-test x_y-ud-dev-parsed", ["train", "dev"]),
        ("mine", "train dev test", ["train", "dev", "test"]),
        ("mine", "anna-dev ben-test", []),
        ("mine", "train dev notes", []),
        ("mine", "x-ud-dev", []),
        ("UD_X-Y", "a b", []),
    ],
)
def test_which_folders_have_roles(tmp_path, folder, names, roles):
    assert [role for each in release_folders(make(tmp_path / folder, names)) for role in each.files] == roles


def test_a_whole_release(tmp_path):
    for name in ("UD_B-B", "UD_A-A", "tools"):
        make(tmp_path / name, "x-ud-test x-ud-train")
    assert [(each.name, each.usual_role) for each in release_folders(tmp_path)] == [
        ("A-A", "train"),
        ("B-B", "train"),
    ]
    assert release_folders(tmp_path / "absent") == release_folders(tmp_path / "tools/x-ud-test.conllu") == []


def test_the_parts_of_a_train_file_give_way_to_the_whole(tmp_path):
    folder = make(tmp_path / "UD_X-Y", "x-ud-train-b x-ud-train-a-1 x-ud-test")
    join_train(release_folder(folder))
    [whole] = release_folder(folder).files["train"]
    assert (whole.name, whole.read_text()) == ("x-ud-train.conllu", "x-ud-train-a-1\nx-ud-train-b\n")
