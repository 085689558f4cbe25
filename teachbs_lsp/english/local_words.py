"""Everyday words of the other Englishes, which US and British word lists lack."""

from teachbs_lsp.english.word_classes import word_set

_WORDS = word_set(
    # Australia and New Zealand
    "ambo arvo bikie bikkie billabong bludge bludger bogan brekkie brekky brickie bushie bushwalk bushwalking chippie "
    "chook cossie daggy doona drongo dunny esky firie footy garbo goanna jackaroo jandal jillaroo journo kindy "
    "lamington larrikin lollies milkbar mozzie muso ocker pokie pollie postie pressie rego rellie rort sanga schoolie "
    "shonky sickie smoko sparkie sparky spruik spruiker stickybeak stoush sunnies superannuation swagman tinnie "
    "tradie truckie tuckshop uni ute vego wharfie whinge whinger woolshed wowser yabby yakka aroha hangi hapu iwi "
    "koha kumara marae pakeha tamariki tangi taonga waiata whanau "
    # South Africa
    "bakkie biltong boerewors braai bunnychow donga indaba kloof koppie lekker mielie padkos rondavel sangoma "
    "shebeen sosatie spaza stoep stokvel takkie vlei "
    # South Asia, Singapore and Malaysia
    "autorickshaw bandh batchmate brinjal challan chowk crore dhaba dupatta godown hartal jugaad kirana kurta lakh "
    "lathi panchayat puja taluk tehsil tiffin kampong kiasu kopitiam "
    # Britain and Ireland
    "banjaxed bairn blether brolly butty ceilidh chippy craic culchie cuppa dreich eejit faff garda gardai ginnel "
    "gobsmacked knackered lairy mardy naff nowt outwith sarnie scunnered skint skive snog wellie "
    # Canada
    "bunnyhug chesterfield depanneur eavestrough garburator parkade poutine timbit toonie tuque "
)


def is_local_word(word: str) -> bool:
    return word in _WORDS or word.removesuffix("s") in _WORDS
