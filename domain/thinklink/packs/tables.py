from sqlmodel import Field, SQLModel

MAIN_PACK_ID = 1  # made by a migration. It is always public, and holds the bundled prompts.


class Pack(SQLModel, table=True):
    __tablename__ = "tl_pack"

    pack_id: int = Field(default=None, primary_key=True)
    name: str
    name_key: str = Field(unique=True)
    code: str = Field(unique=True)  # all that it takes to play a private pack
    is_public: bool  # listed, and played for coins
    is_frozen: bool  # play changes none of its boards
