; only: frameless
; Pauses inside subroutines: nested, with values on the stack, and over a local whose type depends on the caller.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    invokestatic Subroutines/polymorphic()V
    invokestatic Subroutines/nested()V
    invokestatic Subroutines/withStack()V
    return
.end method

.method static polymorphic()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 3
    ldc "text"
    astore_0
    iconst_0
    istore_2
    jsr Sub
    aload_0
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    bipush 9
    istore_0
    jsr Sub
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    iload_2
    i2l
    invokestatic probe/Program/log(J)V
    return
Sub:
    astore_1
    invokestatic probe/Program/p()V
    iinc 2 1
    ret 1
.end method

.method static nested()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 4
    iconst_1
    istore_0
    jsr Outer
    jsr Outer
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    return
Outer:
    astore_1
    jsr Middle
    iload_0
    invokestatic probe/Program/p(I)I
    iconst_2
    imul
    istore_0
    jsr Middle
    ret 1
Middle:
    astore_2
    jsr Inner
    invokestatic probe/Program/p()V
    ret 2
Inner:
    astore_3
    iload_0
    invokestatic probe/Program/p(I)I
    iconst_3
    iadd
    istore_0
    ret 3
.end method

; The pause comes while the return address is still on the stack.
.method static withStack()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    ldc2_w 5
    jsr Double
    jsr Double
    invokestatic probe/Program/log(J)V
    return
Double:
    invokestatic probe/Program/p()V
    astore_0
    dup2
    invokestatic probe/Program/p(J)J
    ladd
    ret 0
.end method
